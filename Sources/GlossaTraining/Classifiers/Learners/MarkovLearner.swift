import Glossa

/// Learns how each label spells its words, which is what tells languages, dialects and kinds of name apart.
struct MarkovLearner: ClassifierLearner {
  let options: ClassifierTrainer

  func learn(_ task: ClassificationTask, monitor: ProgressMonitor) throws -> LearnedScorer {
    var settings = options
    settings.features = try features(for: task)
    let store = try FeatureStore(task, options: settings.features, monitor: monitor)
    let folds = try store.heldOutFeatures(for: store.usualRecipe)
    let (matrix, extractor) = try store.features(for: store.usualRecipe)
    let longest = extractor.rules.settings.characterGrams?.upperBound ?? 1
    let solver = MarkovSolver(vocabulary: extractor.vocabulary, longest: longest)
    let fits = folds.map { LinearFit(solver: solver, problem: task.problem($0)) }
    let scores = try LinearFit.heldOutScores(
      of: [fits], task: task, monitor: monitor, stage: "Calibrating")
    let weights = try LinearFit(solver: solver, problem: task.problem(matrix).selecting(task.trainingRows))
      .weights(monitor: monitor, stage: "Training on every example")
    store.usualRecipe.apply(to: &settings.features)
    let validation = ValidationResult(scores: scores[0], scale: .logProbabilities, task: task)
    return LearnedScorer(
      scorer: weights.component(features: extractor),
      validation: validation, estimate: validation.evaluation(),
      settings: settings,
      summary: "Markov models on \(store.usualRecipe.summary)")
  }

  /// The only features that the model is defined on: plain counts of every run up to some length.
  private func features(for task: ClassificationTask) throws -> FeatureOptions {
    func require(_ condition: Bool, _ problem: String, _ remedy: Message) throws {
      if !condition { throw GlossaError("markov \(problem)", remedy: remedy, kind: .option) }
    }
    var features = options.features
    let lengths = features.characterNGrams ?? 1...5
    try require(!task.isMultiLabel, "gives a text one label, and some texts have several", "Choose svm.")
    try require(
      lengths.lowerBound == 1 && lengths.upperBound > 1 && features.wordNGrams ?? 0...0 == 0...0
        && features.weighting ?? .counts == .counts,
      "counts runs of characters from length 1 up, and no words",
      "Set only \(setting: "characterNGrams"), such as 1-4.")
    try require(options.tuning == nil, "has no settings to search", "Leave out \(setting: "tuning").")
    features.wordNGrams = 0...0
    features.characterNGrams = lengths
    features.weighting = .counts
    features.normalizes = false
    return features
  }
}
