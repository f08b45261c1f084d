import Glossa

/// Chooses a linear recipe on held-out examples, and fits it on all.
struct LinearLearner: ClassifierLearner {
  let options: ClassifierTrainer

  func learn(_ task: ClassificationTask, monitor: ProgressMonitor) throws -> LearnedScorer {
    let trials = try LinearTrials(task, options: options, monitor: monitor)
    // Without these, the terms are counted only once.
    trials.store.keepsWords = options.tuning != nil || options.maximumSize != nil
    let (choice, weights) = try trials.fit(tuning: options.tuning)
    let recipe = choice.trial.detail.recipe
    let features = try trials.store.features(for: recipe.features)
    var learned = LearnedScorer(
      scorer: weights.component(features: features.extractor), choice: choice,
      settings: recipe.applied(to: options), summary: recipe.summary)
    if let limit = options.maximumSize {
      try SizeBudget(limit, recipe: recipe, store: trials.store, task: task, monitor: monitor).enforce(
        on: &learned, weights: weights)
    }
    return learned
  }
}

extension LinearRecipe {
  /// The weights that this recipe fits on some rows of a task.
  func weights(
    on matrix: SparseMatrix, rows: [Int], of task: ClassificationTask, budget: Int? = nil,
    warmStart: WarmStart? = nil, monitor: ProgressMonitor
  ) throws -> LinearWeights {
    var weights = try LinearFit(
      solver: solver(for: task, isFinal: true, warmStart: warmStart, memory: StripMemory()),
      problem: task.problem(matrix).selecting(rows)
    )
    .weights(budget: budget, monitor: monitor, stage: "Fitting the model")
    weights.bias.withVectorView { adjustment.add(to: $0, task: task) }
    return weights
  }

  /// `options` with this recipe's choices.
  func applied(to options: ClassifierTrainer) -> ClassifierTrainer {
    var trainer = options
    features.apply(to: &trainer.features)
    trainer.cost = nil
    trainer.contrast = nil
    trainer.smoothing = nil
    trainer.tuning = nil
    switch method {
    case .supportVectors(let cost, let contrast):
      trainer.algorithm = .supportVectorMachine
      trainer.cost = cost
      trainer.contrast = contrast
    case .maximumEntropy(let cost):
      trainer.algorithm = .maximumEntropy
      trainer.cost = cost
    case .naiveBayes(let smoothing):
      trainer.algorithm = .naiveBayes
      trainer.smoothing = smoothing
    }
    return trainer
  }
}
