import Glossa

/// Makes taggers of any size from a learner that has finished.
struct TaggerPacker {
  /// What a size limit leaves for the metadata and scores that are added after training.
  static let roomForMetadata = 2000

  let part: DataPart
  private let session: TaggerSession
  private let record: TrainingRecord
  private let features: ScorerPacker
  private let context: ContextScorer?
  private let transitions: [Float]

  /// Every score is divided by `temperature`, so that the tagger's own probabilities are calibrated.
  init(
    _ learner: any SequenceLearner, part: DataPart, temperature: Float, session: TaggerSession,
    record: TrainingRecord
  ) {
    (self.part, self.session, self.record) = (part, session, record)
    transitions = learner.settledTransitions.scores.map { $0 / temperature }
    let weights = learner.finish()
    features = ScorerPacker(
      weights.features, times: 1 / temperature, corpus: session.problem.features, sentences: part.training)
    context = weights.vectors?.scorer(times: 1 / temperature)
  }

  /// The most generous budget that keeps the file within `limit` bytes.
  func budget(forSize limit: Int) throws -> ScorerPacker.Budget {
    let (levels, usual) = (0..<1024, ScorerPacker.Budget())
    func budget(_ level: Int) -> ScorerPacker.Budget {
      let importance = usual.leastImportance * exp(Float(level) / 100)
      return .init(
        leastWeight: min(0.15, usual.leastWeight * importance / usual.leastImportance),
        leastImportance: importance, keepsEveryWord: false)
    }
    try session.monitor.report("Pruning")
    let level = levels.partitionPoint { file(within: budget($0)).byteCount + Self.roomForMetadata <= limit }
    // A model with a handful of features would fit, but would be of no use.
    let smallest = levels.partitionPoint {
      features.count(within: budget($0)) <= 2 * session.problem.features.featuresPerToken
    }
    guard level < levels.upperBound, level <= smallest else {
      let size = file(within: budget(smallest)).byteCount + Self.roomForMetadata
      throw GlossaError(
        "no useful tagger of this data fits in \(limit.asFileSize)",
        remedy: "Allow at least \((size + size / 20 + 1000).asFileSize).", kind: .option)
    }
    return budget(level)
  }

  func file(within budget: ScorerPacker.Budget) -> ModelFile {
    let tags = session.problem.tags
    let root = WordTagger.component(
      states: tags.states, scorer: features.scorer(within: budget), context: context,
      transitions: transitions, rules: session.rules)
    return ModelFile(root: root, labels: tags.labels, language: session.trainer.language, training: record)
  }
}
