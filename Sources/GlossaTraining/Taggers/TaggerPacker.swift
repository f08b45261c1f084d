import Glossa

/// Makes taggers of any size from a learner that has finished.
struct TaggerPacker {
  let part: DataPart
  private let session: TaggerSession
  private let record: TrainingRecord
  private let features: ScorerPacker
  var context: ContextScorer?
  private let transitions: [Float]
  private let knownSpans: KnownSpans?

  /// Every score is divided by `temperature`, so that the tagger's own probabilities are calibrated.
  init(
    _ learner: any SequenceLearner, part: DataPart, temperature: Float, session: TaggerSession,
    record: TrainingRecord
  ) {
    self.part = part
    self.session = session
    self.record = record
    transitions = learner.settledTransitions.scores.map { $0 / temperature }
    let weights = learner.finish()
    let originals = part.training.filter { $0 < session.data.trainingCount }
    features = ScorerPacker(
      weights.features, times: 1 / temperature, corpus: session.problem.features, sentences: originals,
      copies: part.training.filter { $0 >= session.data.trainingCount })
    knownSpans = session.scheme.marksSpans ? KnownSpans(session.spans(in: originals)) : nil
    context = weights.vectors?.scorer(times: 1 / temperature)
  }

  /// The most generous budget that keeps the file within `limit` bytes.
  func budget(forSize limit: Int) throws -> ScorerPacker.Budget {
    try session.monitor.report("Pruning")
    return try features.budget(forSize: limit, file: file(within:))
  }

  func file(within budget: ScorerPacker.Budget) -> ModelFile {
    let tags = session.problem.tags
    let root = WordTagger.component(
      states: tags.states, scorer: features.scorer(within: budget), context: context,
      transitions: transitions, rules: session.rules, orthography: session.orthography,
      knownSpans: budget.keepsEveryWord ? knownSpans : nil)
    return ModelFile(root: root, labels: tags.labels, language: session.trainer.language, training: record)
  }
}

extension TaggerSession {
  /// The words of each span of some training sentences.
  fileprivate func spans(in sentences: [Int]) -> [ArraySlice<String>] {
    let examples = data.corpus.examples
    return sentences.flatMap { sentence in
      let path = problem.tags.path(over: problem.features.tokens(of: sentence))
      return problem.tags.states.spans(along: path).map { examples[sentence].tokens[$0.tokens] }
    }
  }
}
