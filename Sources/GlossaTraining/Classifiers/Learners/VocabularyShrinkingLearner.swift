import Glossa

/// Learns again with fewer terms, until the model's file fits in the trainer's `maximumSize`.
struct VocabularyShrinkingLearner: ClassifierLearner {
  /// Room for the training record and the metadata, which are written later.
  private static let headroom = 6_000

  let options: ClassifierTrainer
  /// The bytes that will be added to the scorer later.
  var reserve = 0
  let learner: (ClassifierTrainer) -> any ClassifierLearner

  func learn(_ task: ClassificationTask, monitor: ProgressMonitor) throws -> LearnedScorer {
    guard let limit = options.maximumSize else { return try learner(options).learn(task, monitor: monitor) }
    var options = options
    while true {
      let learned = try learner(options).learn(task, monitor: monitor)
      let record = TrainingRecord(
        algorithm: "", exampleCount: 0, labelCounts: task.labelCounts, dataFingerprint: "")
      let file = ModelFile(root: learned.scorer, labels: task.labels, training: record)
      // Where texts have several labels, each label will get a threshold.
      let size = file.byteCount + reserve + Self.headroom + (task.isMultiLabel ? 16 * task.labels.count : 0)
      if size <= limit { return learned }
      let terms = learned.scorer.children["sparse"] ?? learned.scorer
      let extractor = try terms.child("features", as: FeatureExtractor.self)
      let count = min(extractor.featureCount, options.features.vocabularySize ?? .max)
      let termBytes = terms.byteCount - (extractor.rules.lemmatizer?.component.byteCount ?? 0)
      let fewer = Int(0.9 * Double(count) * max(0, 1 - Double(size - limit) / Double(termBytes)))
      guard fewer >= 10 else { break }
      options = learned.settings
      options.features.vocabularySize = fewer
    }
    throw GlossaError(
      "the model cannot fit in \(limit.asFileSize)",
      remedy: "Raise \(setting: "maximumSize"), or choose a linear algorithm, whose models are the smallest.",
      kind: .option)
  }
}

extension FeatureStore {
  static let usualBound = 100_000

  /// The usual recipe with at most 100,000 terms, unless the options say how many. A network keeps a wide row
  /// for each term, and an encoder leaves little room for them in a file that an app can ship.
  var boundedRecipe: TermRecipe {
    var recipe = usualRecipe
    recipe.terms.vocabularySize = recipe.terms.vocabularySize ?? Self.usualBound
    return recipe
  }
}
