import Glossa

/// Tries linear recipes on a task's held-out examples.
struct LinearTrials {
  /// A trial gives back its recipe, with the logit adjustment that the held-out scores chose.
  typealias Choice = Search<LinearRecipe>.Choice<ClassifierTrial<LinearRecipe>>

  let task: ClassificationTask
  let store: FeatureStore
  private let space: RecipeSpace
  private let monitor: ProgressMonitor

  init(_ task: ClassificationTask, options: ClassifierTrainer, monitor: ProgressMonitor) throws {
    self.task = task
    self.monitor = monitor
    store = try FeatureStore(task, options: options.features, monitor: monitor)
    space = RecipeSpace(
      options: options, usualFeatures: store.usualRecipe, labelCount: task.labels.count,
      isMultiLabel: task.isMultiLabel)
  }

  /// The best recipe. Tuning is best-first: it tries an untried neighbour of the best recipe that has one.
  func choice(tuning: Tuning?) throws -> Choice {
    let search = Search(plan: task.plan, tuning: tuning, shortlist: space.shortlist) { tried in
      (space.shortlist + tried.flatMap(space.neighbours)).first { !tried.contains($0) }
    }
    return try search.run(attempt)
  }

  /// The best recipe, and the weights that it fits on all the training examples.
  func fit(tuning: Tuning?) throws -> (choice: Choice, weights: LinearWeights) {
    func weights(of recipe: LinearRecipe, on matrix: SparseMatrix) throws -> LinearWeights {
      try recipe.weights(on: matrix, rows: task.trainingRows, of: task, monitor: monitor)
    }
    let first = space.shortlist[0]
    let hasOneColumn = task.labels.count == 2 && !task.isMultiLabel
    // With one recipe, one split and one column, an SVM's two fits are a job each, and neither needs the other.
    if tuning == nil, space.shortlist.count == 1, task.splits.count == 1, hasOneColumn,
      first.scale == .margins
    {
      _ = try store.heldOutFeatures(for: first.features)
      let matrix = try store.features(for: first.features).matrix
      let (fitted, choice) = try Parallel.both(
        { try weights(of: first, on: matrix) }, { try self.choice(tuning: nil) })
      return (choice, fitted)
    }
    let choice = try choice(tuning: tuning)
    let matrix = try store.features(for: choice.recipe.features, releasingOthers: true).matrix
    return (choice, try weights(of: choice.trial.detail, on: matrix))
  }

  private func attempt(_ recipes: [LinearRecipe], stage: String) throws -> [ClassifierTrial<LinearRecipe>] {
    let fits = try recipes.map { recipe in
      try store.heldOutFeatures(for: recipe.features).map {
        LinearFit(solver: recipe.solver(for: task, isFinal: false), problem: task.problem($0))
      }
    }
    let scores = try LinearFit.heldOutScores(of: fits, task: task, monitor: monitor, stage: stage)
    return zip(recipes, scores).map { recipe, scores in
      var recipe = recipe
      if task.isMultiLabel, recipe.scale == .margins { recipe.adjustment = .best(for: scores, task: task) }
      recipe.adjustment.add(to: scores.vector, task: task)
      return ClassifierTrial(
        validation: ValidationResult(scores: scores, scale: recipe.scale, task: task), detail: recipe)
    }
  }
}
