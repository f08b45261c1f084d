import Glossa
import GlossaCorpora
import GlossaEvaluation

/// Trains a ``TextClassifier`` by fine-tuning a pretrained encoder.
///
/// ```swift
/// let encoder = try TextEncoder(pretrained: TextEncoder.defaultName)
/// let classifier = try FineTuningClassifierTrainer(encoder: encoder).train(on: reviews)
/// ```
///
/// The model is a `transfer` classifier, plus the scores of a tuned copy of the encoder's top layers. Held-out
/// examples decide how much those count, and leave them out if they do not help.
public struct FineTuningClassifierTrainer: Trainer {
  /// The trainer of the frozen model, which holds the encoder, the features, the class weights and so on.
  public var transfer: ClassifierTrainer
  /// How the encoder is tuned.
  public var options: FineTuningOptions

  /// Decides how examples are shuffled and held out.
  public var seed: UInt64 {
    get { transfer.seed }
    set { transfer.seed = newValue }
  }

  /// The language of the texts as a BCP 47 tag, which the model records.
  public var language: String? {
    get { transfer.language }
    set { transfer.language = newValue }
  }

  /// Creates a trainer. Of an encoder that is already tuned, it takes the pretrained layers.
  public init(
    encoder: TextEncoder, options: FineTuningOptions = FineTuningOptions(), language: String? = nil,
    seed: UInt64 = 0
  ) {
    var transfer = ClassifierTrainer(algorithm: .transfer, language: language, seed: seed)
    transfer.encoder = encoder
    self.init(transfer, options: options)
  }

  /// Creates a trainer with the settings and the pretrained encoder of `model`. Its models record their parent.
  public init(like model: TextClassifier) throws {
    self.init(
      try ClassifierTrainer(like: model),
      options: FineTuningOptions(recordedIn: model.file) ?? FineTuningOptions())
  }

  package init(_ transfer: ClassifierTrainer, options: FineTuningOptions) {
    self.transfer = transfer
    self.options = options
  }

  /// Trains a classifier, and tells what was chosen and how well it did on held-out examples.
  public func outcome(
    on corpus: Corpus<LabeledText>, validation: Corpus<LabeledText>? = nil,
    monitor: ProgressMonitor = ProgressMonitor()
  ) throws -> TrainingOutcome<TextClassifier> {
    var frozen = transfer
    // Setting the encoder forgets the vectors that it has given.
    if let given = transfer.encoder, given.tunedLayerCount > 0 { frozen.encoder = given.pretrained }
    frozen.algorithm = .transfer
    let start = try FineTuningStart(
      corpus, options: options, encoder: frozen.encoder, tuning: frozen.tuning, plan: frozen.plan, seed: seed)
    let learner = FineTuningLearner(
      frozen: frozen, encoder: start.encoder, options: options, time: start.time, warnings: start.warnings)
    return try frozen.outcome(on: start.corpus, validation: validation, learner: learner, monitor: monitor)
  }
}

extension FineTuningClassifierTrainer: EncoderTrainer {
  package var encoder: TextEncoder? {
    get { transfer.encoder }
    set { transfer.encoder = newValue }
  }

  package var usesEncoder: Bool { true }
}

extension ClassifierTrainer: EncoderTrainer, TransferTrainer {
  package var usesEncoder: Bool { algorithm == .transfer }

  func fineTuning(with options: FineTuningOptions) -> FineTuningClassifierTrainer {
    FineTuningClassifierTrainer(self, options: options)
  }
}
