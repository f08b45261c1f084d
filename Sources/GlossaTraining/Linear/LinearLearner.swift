import Glossa

/// Chooses a linear recipe on held-out examples, and fits it on all.
struct LinearLearner: ClassifierLearner {
  let options: ClassifierTrainer

  func learn(_ task: ClassificationTask, monitor: ProgressMonitor) throws -> LearnedScorer {
    let search = try RecipeSearch(task, options: options, monitor: monitor)
    let tuned = task.splits.isEmpty ? nil : try options.tuning.map(search.tune)
    let (best, weights) = try search.fit(tuned?.best)
    let features = try search.store.features(for: best.recipe.features)
    var learned = LearnedScorer(
      scorer: weights.component(features: features.extractor), verdict: best.verdict,
      settings: best.recipe.applied(to: options), summary: best.recipe.summary)
    if let tuned {
      learned.notes.append(tuned.note)
      learned.trialCount = tuned.trialCount
    } else if options.tuning != nil {
      learned.warnings.append("There are too few examples to hold any out, so nothing was tuned.")
    }
    if let limit = options.maximumSize {
      try SizeBudget(limit, recipe: best.recipe, search: search, monitor: monitor).enforce(
        on: &learned, weights: weights)
    }
    return learned
  }
}

extension LinearRecipe {
  /// The weights that this recipe fits on some rows of a task.
  func weights(
    on matrix: SparseMatrix, rows: [Int], of task: ClassificationTask, budget: Int? = nil,
    monitor: ProgressMonitor
  ) throws -> LinearWeights {
    var weights = try LinearFit(
      solver: solver(seed: task.seed, isFinal: true), problem: task.problem(matrix).selecting(rows)
    )
    .weights(budget: budget, monitor: monitor, stage: "Fitting the model")
    weights.bias.withUnsafeMutableBufferPointer { bonus.add(to: $0, task: task) }
    return weights
  }
}
