/// How to train an assistant. Whatever is `nil` stays as the parent model has it, or else is chosen on held-out
/// utterances.
public struct AssistantSettings: Sendable {
  /// The way to learn the intents. By default `transfer` where there is an encoder or fine-tuning.
  public var intentAlgorithm: ClassifierAlgorithm?
  /// The way to learn the slots, with the same default, and else `crf`.
  public var slotAlgorithm: TaggerAlgorithm?
  /// The name or path of the pretrained encoder that the two share.
  public var embedding: String?
  /// If set, the parts that use the encoder fine-tune it with these options.
  public var fineTuning: FineTuningOptions?
  /// How much each intent counts.
  public var classWeights: ClassWeights?
  /// The probability below which the model gives no intent.
  public var threshold: Double?
  /// The path of a gazetteer, or of a file of terms, for the slots to use as features.
  public var gazetteer: String?
  /// The parent model, the search and the bound on size. The two parts share the time and the size.
  public var search = SearchSettings()

  /// Creates settings that leave everything to be chosen.
  public init() {}

  /// Loads whatever the settings name, and sets a trainer up.
  fileprivate func trainer(parent file: ModelFile?, in context: WorkflowContext) throws -> AssistantTrainer {
    let parent = try file.map(Assistant.init(file:))
    var trainer = try parent.map(AssistantTrainer.init(like:)) ?? AssistantTrainer()
    let impliesEncoder = embedding != nil || fineTuning != nil
    var intents = ClassifierSettings(algorithm: intentAlgorithm ?? (impliesEncoder ? .transfer : nil))
    intents.classWeights = classWeights
    intents.threshold = threshold
    var slots = TaggerSettings(algorithm: slotAlgorithm ?? (impliesEncoder ? .transfer : nil))
    slots.gazetteer = gazetteer

    var search = search
    let keepsTuning = intentAlgorithm == nil && slotAlgorithm == nil
    trainer.fineTuning = try search.takeFineTuning(
      given: fineTuning ?? (keepsTuning ? trainer.fineTuning : nil), parent: nil, algorithm: nil)
    intents.search = search.part(AssistantTrainer.intentShare, measuresSpans: false)
    slots.search = search.part(1 - AssistantTrainer.intentShare, measuresSpans: true)
    trainer.intents = try intents.applied(to: trainer.intents, language: nil, in: context)
    trainer.slots = try slots.applied(to: trainer.slots, in: context)

    if impliesEncoder, !trainer.usesEncoder {
      throw GlossaError.badRequest(
        "neither algorithm uses an encoder",
        remedy: "Choose \(setting: "algorithm", "transfer") for one of them.")
    }
    if search.maximumSize != nil, trainer.usesEncoder {
      throw GlossaError.badRequest(
        "an assistant's shared encoder cannot be made smaller",
        remedy: "Leave out \(setting: "maximumSize"), or choose algorithms that use no encoder.")
    }
    if let embedding { trainer.encoder = try TextEncoder(named: embedding, in: context) }
    return trainer
  }
}

extension SearchSettings {
  /// One part's share of the time and the size, with the metric if it is one of that part.
  fileprivate func part(_ share: Double, measuresSpans: Bool) -> SearchSettings {
    var part = self
    part.maximumSize = maximumSize.map { Int(Double($0) * share) }
    part.tuning?.seconds = tuning?.seconds.map { $0 * share }
    if tuning?.metric == .exactMatch || tuning?.metric?.measuresSpans != measuresSpans {
      part.tuning?.metric = nil
    }
    return part
  }
}

extension TrainingRequest {
  /// Trains an assistant.
  @discardableResult
  public func run(_ settings: AssistantSettings, in context: WorkflowContext = WorkflowContext()) throws
    -> TrainingResult
  {
    try checkOutputs(resources: [settings.gazetteer, settings.embedding])
    let parent = try settings.search.parent()
    return try preferringColumns(of: parent).train(settings.trainer(parent: parent, in: context), in: context)
  }
}
