import Glossa
import GlossaCorpora
import GlossaEvaluation

/// Trains a ``WordTagger`` by fine-tuning a pretrained encoder.
///
/// ```swift
/// let encoder = try TextEncoder(pretrained: "bert-base-cased")
/// let tagger = try FineTuningTaggerTrainer(encoder: encoder).train(on: sentences)
/// ```
///
/// The model is a `transfer` tagger, whose CRF also gets the scores of a tuned copy of the encoder's top layers.
/// Held-out sentences decide how much those count, and leave them out if they do not help.
public struct FineTuningTaggerTrainer: Trainer {
  /// The trainer of the frozen model, which holds the encoder, the gazetteer, the tag scheme and so on.
  public var transfer: TaggerTrainer
  /// How the encoder is tuned.
  public var options: FineTuningOptions

  /// The seed of all that is random.
  public var seed: UInt64 {
    get { transfer.seed }
    set { transfer.seed = newValue }
  }

  /// The language of the sentences as a BCP 47 tag, which the model records.
  public var language: String? {
    get { transfer.language }
    set { transfer.language = newValue }
  }

  /// Creates a trainer. Of an encoder that is already tuned, it takes the pretrained layers.
  public init(
    encoder: TextEncoder, options: FineTuningOptions = FineTuningOptions(), language: String? = nil,
    seed: UInt64 = 0
  ) {
    var transfer = TaggerTrainer(algorithm: .transfer, language: language, seed: seed)
    transfer.encoder = encoder
    self.init(transfer, options: options)
  }

  /// Creates a trainer with the settings and the pretrained encoder of `model`. Its models record their parent.
  public init(like model: WordTagger) throws {
    self.init(
      try TaggerTrainer(like: model),
      options: FineTuningOptions(recordedIn: model.file) ?? FineTuningOptions())
  }

  package init(_ transfer: TaggerTrainer, options: FineTuningOptions) {
    self.transfer = transfer
    self.options = options
  }

  /// Trains a tagger, and measures it on held-out data.
  public func outcome(
    on corpus: Corpus<TaggedSentence>, validation: Corpus<TaggedSentence>? = nil,
    monitor: ProgressMonitor = ProgressMonitor()
  ) throws -> TrainingOutcome<WordTagger> {
    var frozen = transfer
    frozen.algorithm = .transfer
    frozen.encoder = transfer.encoder?.pretrained
    let plan = frozen.guide?.plan
    let start = try FineTuningStart(
      corpus, options: options, encoder: frozen.encoder, tuning: frozen.tuning, plan: plan, seed: seed)
    let encoder = start.encoder
    try frozen.checkOptions()
    var data = try SentenceData(
      training: start.corpus.cuttingLongSentences(), validation: validation?.cuttingLongSentences(),
      answers: \.tags, seed: seed, plan: plan)
    data.keepFirstSplit()
    // The frozen model holds two vectors for each token, and a few more are held for those that are held out.
    let memory = try MemoryBudget(
      network: encoder.network, tunedLayers: options.tunedLayerCount(of: encoder.whole.layerCount),
      vectorCount: data.corpus.reduce(0) { $0 + 3 * Double($1.tokens.count) })
    let session = try TaggerSession(
      data, trainer: frozen, fineTuning: data.hasHeldOutData ? options : nil, monitor: monitor)
    let tunable = session.fitted?.tunable ?? encoder
    let recipe = FineTuningRecipe(
      for: .words, exampleCount: data.parts[0].training.count, network: tunable.network, options: options)
    let tuner = try TaggerFineTuner(session, encoder: tunable)
    var result = try tuner.result(of: recipe, memory: memory, time: start.time)

    try options.mark(&result.file.training, chosen: result.choice)
    result.file.training.validation = result.estimate?.summary(source: data.plan.source)
    try data.keepSummary(in: &result.file, estimate: result.estimate, within: frozen.maximumSize)
    return TrainingOutcome(
      model: try WordTagger(file: result.file), validation: result.estimate,
      notes: session.notes + result.notes,
      warnings: session.warnings + start.warnings + result.warnings, dataWarnings: data.dataWarnings)
  }
}

extension FineTuningTaggerTrainer: EncoderTrainer {
  package var encoder: TextEncoder? {
    get { transfer.encoder }
    set { transfer.encoder = newValue }
  }

  package var usesEncoder: Bool { true }

  package var tunesWordsFreely: Bool { options.seconds == nil && transfer.maximumSize == nil }
}

extension TaggerTrainer: EncoderTrainer, TransferTrainer {
  package var usesEncoder: Bool { algorithm == .transfer }

  func fineTuning(with options: FineTuningOptions) -> FineTuningTaggerTrainer {
    FineTuningTaggerTrainer(self, options: options)
  }
}
