import Glossa

/// Trains a network on each of a task's splits until their held-out loss stops falling, and then one on every
/// example for that many epochs.
struct NetworkLearner: ClassifierLearner {
  /// How many epochs without a better loss end the training.
  private static let patience = 3
  private static let mostEpochs = 60
  /// How many epochs to make where no example can be held out.
  private static let blindEpochs = 30
  private static let mostWeights = 1 << 28

  let options: ClassifierTrainer

  func learn(_ task: ClassificationTask, monitor: ProgressMonitor) throws -> LearnedScorer {
    let store = try FeatureStore(task, options: options.features, monitor: monitor)
    let terms = store.boundedRecipe
    let folds = try store.heldOutFeatures(for: terms).map(task.problem)
    let (matrix, extractor) = try store.features(for: terms)
    let problem = task.problem(matrix)

    let candidates = NetworkRecipe.candidates(within: options.network)
    let search = Search(
      plan: task.plan, tuning: options.tuning, shortlist: [candidates[0]],
      others: Array(candidates.dropFirst()))
    func attempt(_ recipe: NetworkRecipe) throws -> ClassifierTrial<Int> {
      guard recipe.hiddenLayers[0] <= Self.mostWeights / matrix.columnCount else {
        throw GlossaError(
          "\(matrix.columnCount.counted("feature")) by \(recipe.hiddenLayers[0].counted("unit")) are too many weights",
          remedy: "Lower \(setting: "vocabularySize") or \(setting: "hiddenLayers").", kind: .option)
      }
      let (validation, epochs) = try validate(recipe, on: folds, task: task, monitor: monitor)
      return ClassifierTrial(validation: validation, detail: epochs)
    }
    let best = try search.run { recipes, _ in try recipes.map(attempt) }
    let recipe = best.recipe
    let epochs = best.trial.detail
    let fit = NetworkFit(problem, rows: task.trainingRows, recipe: recipe, seed: task.seed)
    for epoch in 0..<epochs {
      try monitor.report("Training on every example", epoch, of: epochs)
      try fit.runEpoch(monitor: monitor)
    }
    var settings = options
    terms.apply(to: &settings.features)
    settings.network = recipe.options(epochs: epochs)
    settings.tuning = nil
    return LearnedScorer(
      scorer: NetworkScorer.component(features: extractor, layers: fit.network.storedLayers),
      choice: best,
      settings: settings, summary: "\(recipe.summary(epochs: epochs)) on \(terms.summary)")
  }

  /// The held-out result after the best number of epochs, and that number.
  private func validate(
    _ recipe: NetworkRecipe, on folds: [LinearProblem], task: ClassificationTask, monitor: ProgressMonitor
  ) throws -> (ValidationResult, epochs: Int) {
    let fits = zip(folds, task.splits).map {
      NetworkFit($0, rows: $1.training, recipe: recipe, seed: task.seed)
    }
    let starts = offsets(ofLengths: task.splits.map { $0.heldOut.count })
    func judge() -> ValidationResult {
      let scores = MutableBuffer<Float>(zeros: starts[fits.count] * task.labels.count)
      let rows = MatrixView(scores, columnCount: task.labels.count)
      Parallel.forEach(fits.count) {
        fits[$0].score(task.splits[$0].heldOut, into: rows.rows(starts[$0]..<starts[$0 + 1]))
      }
      return ValidationResult(scores: scores, scale: .logProbabilities, task: task)
    }
    let fixedEpochs = options.network.epochs
    var best = (validation: judge(), epochs: 0)
    guard !fits.isEmpty else { return (best.validation, fixedEpochs ?? Self.blindEpochs) }

    for epoch in 1...(fixedEpochs ?? Self.mostEpochs) {
      let end = fixedEpochs ?? min(Self.mostEpochs, max(12, best.epochs + Self.patience))
      try monitor.report("Training on part of the examples", epoch - 1, of: end)
      try Parallel.forEach(fits.count) { try fits[$0].runEpoch(monitor: monitor) }
      if let fixedEpochs, epoch < fixedEpochs { continue }
      let validation = judge()
      if best.epochs == 0 || validation.loss < 0.995 * best.validation.loss { best = (validation, epoch) }
      if epoch - best.epochs >= Self.patience { break }
    }
    return best
  }
}
