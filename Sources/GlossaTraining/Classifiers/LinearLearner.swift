import Glossa

/// Chooses among linear recipes by their calibrated loss on held-out examples, and fits the best on all.
struct LinearLearner: ClassifierLearner {
  let options: ClassifierTrainer

  func learn(_ task: ClassificationTask, monitor: ProgressMonitor) throws -> LearnedScorer {
    let store = try FeatureStore(task, options: options.features, monitor: monitor)
    let space = RecipeSpace(options: options, usualFeatures: store.usualRecipe)
    let recipes = space.shortlist(columnCount: task.labels.count)
    let fits = try recipes.map {
      LinearFit(
        solver: $0.solver(seed: task.seed), problem: task.problem(try store.features(for: $0.features).matrix)
      )
    }
    let scores = try LinearFit.heldOutScores(
      of: fits, splits: task.splits, monitor: monitor, stage: "Choosing a recipe")
    let verdicts = recipes.indices.map { Verdict(scores: scores[$0], scale: recipes[$0].scale, task: task) }
    if ProcessInfo.processInfo.environment["GRID"] != nil {
      for (recipe, verdict) in zip(recipes, verdicts) {
        let card = verdict.evaluation(on: task).scorecard
        print(
          recipe.features.weighting.formula, recipe.method, verdict.loss.fixed(4),
          card.figures.filter {
            ["accuracy", "macro_f1", "micro_f1", "precision_at_1", "expected_calibration_error"].contains(
              $0.metric.name)
          }.map { ($0.estimate.value * 100).fixed(2) }, "\(verdict.calibration)".prefix(50))
      }
      exit(0)
    }
    let best = verdicts.indices.min { verdicts[$0].loss < verdicts[$1].loss } ?? 0
    let weights = try LinearFit(
      solver: fits[best].solver, problem: fits[best].problem.selecting(task.trainingRows)
    )
    .weights(monitor: monitor, stage: "Training on every example")
    return LearnedScorer(
      scorer: weights.component(features: try store.features(for: recipes[best].features).extractor),
      verdict: verdicts[best], settings: recipes[best].applied(to: options), summary: recipes[best].summary)
  }
}
