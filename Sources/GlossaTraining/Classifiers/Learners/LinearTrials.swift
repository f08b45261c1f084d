import Glossa

/// Tries linear recipes on a task's held-out examples.
struct LinearTrials {
  /// What a trial gives back.
  struct Detail {
    /// Its recipe, with the logit adjustment that the held-out scores chose.
    let recipe: LinearRecipe
    let warmStart: WarmStart
  }

  typealias Choice = Search<LinearRecipe>.Choice<ClassifierTrial<Detail>>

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
    let choice = try choice(tuning: tuning)
    let detail = choice.trial.detail
    let matrix = try store.features(for: detail.recipe.features, releasingOthers: true).matrix
    task.startChores()
    let weights = try detail.recipe.weights(
      on: matrix, rows: task.trainingRows, of: task, warmStart: detail.warmStart, monitor: monitor)
    return (choice, weights)
  }

  private func attempt(_ recipes: [LinearRecipe], stage: String) throws -> [ClassifierTrial<Detail>] {
    let memory = StripMemory()
    // Only the first split leaves a warm start, so that a recipe gives one model however many splits judged it.
    let fits = try recipes.map { recipe in
      try store.heldOutFeatures(for: recipe.features).enumerated().map { split, matrix in
        LinearFit(
          solver: recipe.solver(for: task, isFinal: false, leavesWarmStart: split == 0, memory: memory),
          problem: task.problem(matrix))
      }
    }
    let solutions = Locked(recipes.map { _ in [Int: DualSolution]() })
    let scores = try LinearFit.heldOutScores(of: fits, task: task, monitor: monitor, stage: stage) {
      fit, strip in
      guard let duals = strip.duals else { return }
      solutions.withLock { $0[fit][strip.columns.lowerBound] = duals }
    }
    let split = task.splits.first
    return recipes.indices.map { fit in
      var recipe = recipes[fit]
      if task.isMultiLabel, recipe.scale == .margins {
        recipe.adjustment = .best(for: scores[fit], task: task)
      }
      recipe.adjustment.add(to: scores[fit].vector, task: task)
      let warmStart = WarmStart(
        rows: split?.training ?? [], otherRows: split?.heldOut.filter { $0 < task.trainingCount } ?? [],
        solutions: solutions.withLock { $0[fit] })
      return ClassifierTrial(
        validation: ValidationResult(scores: scores[fit], scale: recipe.scale, task: task),
        detail: Detail(recipe: recipe, warmStart: warmStart))
    }
  }
}
