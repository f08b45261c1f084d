/// How to train a word tagger. Whatever is `nil` stays as the parent model has it, or else is detected or chosen
/// on held-out sentences. `TaggerTrainer` explains each.
public struct TaggerSettings: Sendable {
  /// The way to learn.
  public var algorithm: TaggerAlgorithm?
  /// The path of a gazetteer, or of a file of terms, to use as features and store in the model.
  public var gazetteer: String?
  /// How the tags mark spans.
  public var schemeKind: TagScheme.Kind?
  /// The tag of tokens outside every span.
  public var outsideTag: String?
  /// How many passes to make over the data.
  public var passCount: Int?
  /// For `crf` and `transfer`: the L1 penalty.
  public var l1: Double?
  /// For `crf` and `transfer`: the L2 penalty.
  public var l2: Double?
  /// For `transfer`: the pretrained encoder's name or path.
  public var embedding: String?
  /// If set, the encoder is fine-tuned with these options, and ``algorithm`` must be `nil`.
  public var fineTuning: FineTuningOptions?
  /// The parent model, the search and the bound on size.
  public var search = SearchSettings()

  /// Creates settings that leave all but the algorithm to be chosen.
  public init(algorithm: TaggerAlgorithm? = nil) { self.algorithm = algorithm }

  /// The files that these settings name, which no output may replace.
  var resources: [String?] { [gazetteer, embedding] }

  /// Loads whatever the settings name, and sets a trainer up.
  func trainer(parent file: ModelFile?, in context: WorkflowContext) throws -> TaggerTrainer {
    let parent = try file.map(WordTagger.init(file:))
    return try applied(to: parent.map(TaggerTrainer.init(like:)) ?? TaggerTrainer(), in: context)
  }

  /// `start`, with all that these settings change.
  func applied(to start: TaggerTrainer, in context: WorkflowContext) throws -> TaggerTrainer {
    var trainer = start
    if let algorithm, algorithm != trainer.algorithm {
      trainer.algorithm = algorithm
      trainer.l1 = nil
      trainer.l2 = nil
      trainer.encoder = nil
    }
    if embedding != nil, trainer.algorithm != .transfer {
      throw GlossaError.badRequest(
        "only transfer uses \(setting: "embedding")", remedy: "Add \(setting: "algorithm", "transfer").")
    }
    trainer.encoder = try TextEncoder.named(embedding, orInherited: trainer.encoder, in: context)
    trainer.gazetteer =
      try gazetteer.map { try Gazetteer(modelOrTermsAt: $0, in: context) } ?? trainer.gazetteer
    trainer.schemeKind = schemeKind ?? trainer.schemeKind
    trainer.outsideTag = outsideTag ?? trainer.outsideTag
    trainer.passCount = passCount ?? trainer.passCount
    trainer.l1 = l1 ?? trainer.l1
    trainer.l2 = l2 ?? trainer.l2
    trainer.maximumSize = search.maximumSize ?? trainer.maximumSize
    trainer.tuning = search.tuning
    return trainer
  }
}
