import Glossa
import GlossaCorpora
import GlossaEvaluation

/// Trains an ``Assistant``, which gives an utterance's intent and its slots.
///
/// ```swift
/// let utterances = try Corpus<Utterance>(contentsOf: export)
/// let assistant = try AssistantTrainer().train(on: utterances)
/// ```
///
/// Its classifier and its tagger hold out the same utterances, so the estimate of an exact match takes no more
/// training than the two alone.
public struct AssistantTrainer: Trainer, EncoderTrainer {
  /// The trainer of the part that finds the intent. Its seed, language and encoder are those of the whole.
  public var intents = ClassifierTrainer()
  /// The trainer of the part that finds the slots. A CRF gains more from knowing the intent than a perceptron does.
  public var slots = TaggerTrainer(algorithm: .crf)
  /// The pretrained encoder of each part whose algorithm is `transfer`. The model holds one copy.
  public var encoder: TextEncoder?
  /// If set, those parts also fine-tune the encoder.
  public var fineTuning: FineTuningOptions?
  /// The slots' values and synonyms, besides any that the corpus's export lists.
  public var values: [SlotValue] = []
  /// The language of the utterances as a BCP 47 tag, which the model records.
  public var language: String?
  /// Decides how utterances are shuffled and held out.
  public var seed: UInt64
  private var parent: String?

  /// The classifier's share of a limited time or size.
  package static let intentShare = 0.4

  /// Creates a trainer. Given an encoder, both parts learn by `transfer`.
  public init(encoder: TextEncoder? = nil, language: String? = nil, seed: UInt64 = 0) {
    self.encoder = encoder
    self.language = language
    self.seed = seed
    guard encoder != nil else { return }
    intents.algorithm = .transfer
    slots.algorithm = .transfer
  }

  /// Creates a trainer with the settings that `model` was given or chose. Its models record their parent.
  public init(like model: Assistant) throws {
    let classifier = try ClassifierTrainer(like: model.classifier)
    self.init(language: classifier.language, seed: classifier.seed)
    intents = classifier
    slots = try (model.tagger as? WordTagger).map(TaggerTrainer.init(like:)) ?? slots
    encoder = intents.encoder ?? slots.encoder
    fineTuning =
      FineTuningOptions(recordedIn: model.classifier.file) ?? FineTuningOptions(recordedIn: model.tagger.file)
    parent = model.file.fingerprint
  }

  /// Whether either part needs ``encoder``.
  package var usesEncoder: Bool { intents.usesEncoder || slots.usesEncoder }

  /// Trains an assistant, and measures it on held-out utterances.
  public func outcome(
    on corpus: Corpus<Utterance>, validation: Corpus<Utterance>? = nil,
    monitor: ProgressMonitor = ProgressMonitor()
  ) throws -> TrainingOutcome<Assistant> {
    let time = TimeBudget(seconds: fineTuning?.seconds)
    // Both parts read every utterance, so each has half of the time for that.
    let (sample, sampleWarnings) =
      encoder.map { time.part(0.5).affordable(of: corpus, reading: $0, seed: seed) } ?? (corpus, [])
    let data = try UtteranceData(
      training: sample, validation: validation, isSlow: fineTuning != nil, seed: seed)
    let slotsByIntent = data.slotsByIntent(in: data.plan.trainingRows)
    let hasSlots = slotsByIntent.values.contains { !$0.isEmpty }
    let listed = values + corpus.slotValues

    var intents = intents
    intents.plan = data.plan
    let first = try outcome(
      of: intents, on: data.training.intents, validation: data.validation?.intents,
      time: time.part(hasSlots ? Self.intentShare : 1), monitor: monitor.part("Intents"))
    var slots = slots
    slots.guide = SlotGuide(
      plan: data.plan, allowedSlots: data.allowedSlots(given: first.validation), values: listed)
    var second: TrainingOutcome<WordTagger>?
    if hasSlots {
      second = try outcome(
        of: slots, on: data.training.sentences, validation: data.validation?.sentences, time: time,
        monitor: monitor.part("Slots"))
    }

    let entries = listed.flatMap { value in
      value.wordings.map { CanonicalValues.Entry(slot: value.slot, wording: $0, value: value.value) }
    }
    var file = Assistant.file(
      classifier: first.model, tagger: second?.model, slotsByIntent: slotsByIntent,
      values: CanonicalValues(entries))
    let estimate = try first.validation.map { try data.estimate(intents: $0, slots: second?.validation) }
    file.training.validation = estimate?.summary(source: data.plan.source)
    file.training.dataFingerprint = corpus.fingerprint
    file.training.parent = parent
    return TrainingOutcome(
      model: try Assistant(file: file), validation: estimate,
      notes: first.noteMessages.map { "Intents: \($0)" }
        + (second?.noteMessages.map { "Slots: \($0)" } ?? []),
      warnings: sampleWarnings + first.warningMessages + (second?.warningMessages ?? []),
      dataWarnings: data.warnings + first.dataWarnings)
  }

  /// Trains one part, with the settings of the whole.
  private func outcome<Part: TransferTrainer>(
    of part: Part, on training: Corpus<Part.Model.Example>, validation: Corpus<Part.Model.Example>?,
    time: TimeBudget, monitor: ProgressMonitor
  ) throws -> TrainingOutcome<Part.Model> {
    var trainer = part
    trainer.seed = seed
    trainer.language = language
    trainer.encoder = trainer.usesEncoder ? encoder : nil
    guard trainer.usesEncoder, var options = fineTuning else {
      return try trainer.outcome(on: training, validation: validation, monitor: monitor)
    }
    // However little time is left, the part's frozen model is made.
    if options.seconds ?? 0 > 0 { options.seconds = time.remaining.map { max($0, .leastNormalMagnitude) } }
    return try trainer.fineTuning(with: options).outcome(
      on: training, validation: validation, monitor: monitor)
  }
}
