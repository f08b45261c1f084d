import Glossa
import GlossaCorpora
import GlossaEvaluation

/// Trains a ``WordTagger`` on sentences of tokens and tags.
///
/// ```swift
/// let sentences = try Corpus<TaggedSentence>(contentsOf: url)
/// let tagger = try TaggerTrainer(algorithm: .crf).train(on: sentences)
/// ```
///
/// Held-out sentences decide how long to train and calibrate the probabilities. The model learns from all.
public struct TaggerTrainer: Trainer {
  /// The way to learn.
  public var algorithm: TaggerAlgorithm
  /// The pretrained encoder that `transfer` needs. The model holds a copy.
  public var encoder: TextEncoder?
  /// Terms whose matches the tagger sees as features. The model holds a copy.
  public var gazetteer: Gazetteer?
  /// How the tags mark spans. If nil, it is detected.
  public var schemeKind: TagScheme.Kind?
  /// The tag of tokens outside every span. If nil, it is detected.
  public var outsideTag: String?
  /// How many passes to make over the data. If nil, held-out data decides.
  public var passCount: Int?
  /// A conditional random field's penalty on the sum of its weights' magnitudes, if not the usual one.
  public var l1: Double?
  /// A conditional random field's penalty on half the sum of its squared weights, if not the usual one.
  public var l2: Double?
  /// The most bytes that the model's file may take. Features are dropped, and an encoder is shrunk, to fit.
  public var maximumSize: Int?
  /// A wider search for settings, if one is wanted.
  public var tuning: Tuning?
  /// The language of the sentences as a BCP 47 tag, which the model records.
  public var language: String?
  /// The seed of all that is random. The same data, options and seed give the same model.
  public var seed: UInt64

  /// The model whose settings were copied.
  var parent: (fingerprint: String, recipe: TaggerRecipe)?

  /// What an assistant knows of the sentences, if the tagger is part of one.
  var guide: SlotGuide?

  /// Creates a trainer.
  public init(algorithm: TaggerAlgorithm = .perceptron, language: String? = nil, seed: UInt64 = 0) {
    self.algorithm = algorithm
    self.language = language
    self.seed = seed
  }

  /// Trains a tagger, and measures it on held-out data.
  public func outcome(
    on corpus: Corpus<TaggedSentence>, validation: Corpus<TaggedSentence>? = nil,
    monitor: ProgressMonitor = ProgressMonitor()
  ) throws -> TrainingOutcome<WordTagger> {
    try checkOptions()
    let data = try SentenceData(
      training: corpus.cuttingLongSentences(), validation: validation?.cuttingLongSentences(),
      answers: \.tags, seed: seed, plan: guide?.plan)
    let session = try TaggerSession(data, trainer: self, monitor: monitor)
    let recipe = startingRecipe(for: session.scheme)
    let tuned = try tuning.map { try session.tuned(recipe, by: $0) }
    return try session.outcome(of: tuned?.recipe ?? recipe, tuned: tuned)
  }

  /// The parent's recipe, or else the usual one, with the penalties that were given.
  func startingRecipe(for scheme: TagScheme) -> TaggerRecipe {
    let inherited = parent.flatMap { $0.recipe.algorithm == algorithm ? $0.recipe : nil }
    return (inherited ?? TaggerRecipe(usualFor: algorithm, scheme: scheme)).with(l1: l1, l2: l2)
  }

  func checkOptions() throws {
    func require(_ condition: Bool, _ problem: String, _ remedy: String) throws {
      if !condition { throw GlossaError(problem, remedy: remedy, kind: .option) }
    }
    try require(
      algorithm != .transfer || encoder != nil, "transfer needs an encoder", "Set the trainer's encoder.")
    try require(
      algorithm == .transfer || encoder == nil, "only transfer uses an embedding",
      "Choose the algorithm transfer.")
    try require(
      algorithm != .perceptron || (l1 == nil && l2 == nil), "a perceptron has no L1 or L2 penalty",
      "Choose the algorithm crf.")
    try require(
      [l1, l2].allSatisfy { (0...1e6).contains($0 ?? 0) }, "a penalty is out of range",
      "Give one from 0 to 1,000,000.")
    try require(passCount ?? 1 >= 1, "training needs at least one pass", "Ask for 1 or more.")
  }
}
