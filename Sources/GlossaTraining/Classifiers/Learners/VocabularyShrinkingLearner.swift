import Glossa

/// Learns again with fewer terms, until the model's file fits in the trainer's `maximumSize`.
struct VocabularyShrinkingLearner: ClassifierLearner {
  /// Room for the training record and the metadata, which are written later.
  private static let headroom = 6_000

  let options: ClassifierTrainer
  let learner: (ClassifierTrainer) -> any ClassifierLearner

  func learn(_ task: ClassificationTask, monitor: ProgressMonitor) throws -> LearnedScorer {
    let encoderSize = options.encoder?.component.byteCount ?? 0
    guard let limit = options.maximumSize else { return try learner(options).learn(task, monitor: monitor) }
    var options = options
    while limit > encoderSize {
      let learned = try learner(options).learn(task, monitor: monitor)
      let record = TrainingRecord(
        algorithm: "", exampleCount: 0, labelCounts: task.labelCounts, dataFingerprint: "")
      let size =
        ModelFile(root: learned.scorer, labels: task.labels, training: record).byteCount + Self.headroom
      if size <= limit { return learned }
      let terms = learned.scorer.children["sparse"] ?? learned.scorer
      let count = min(
        try terms.child("features", as: FeatureExtractor.self).featureCount,
        options.features.vocabularySize ?? .max)
      let fewer = Int(0.9 * Double(count) * Double(limit - encoderSize) / Double(size - encoderSize))
      guard fewer >= 10 else { break }
      options = learned.settings
      options.features.vocabularySize = fewer
    }
    let encoder = encoderSize > 0 ? ", since its encoder takes \(encoderSize.asFileSize)" : ""
    throw GlossaError(
      "the model cannot fit in \(limit.asFileSize)" + encoder,
      remedy: "Raise \(setting: "maximumSize"), or choose a linear algorithm, whose models are the smallest.",
      kind: .option)
  }
}

extension FeatureStore {
  /// The usual recipe with at most 100,000 terms, unless the options say how many. A network keeps a wide row
  /// for each term, and an encoder leaves little room for them in a file that an app can ship.
  var boundedRecipe: TermRecipe {
    var recipe = usualRecipe
    recipe.terms.vocabularySize = recipe.terms.vocabularySize ?? 100_000
    return recipe
  }
}
