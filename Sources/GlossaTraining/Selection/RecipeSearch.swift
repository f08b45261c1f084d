import Glossa
import GlossaEvaluation

/// Judges linear recipes on a task's held-out examples.
struct RecipeSearch {
  struct Trial {
    let recipe: LinearRecipe
    let verdict: Verdict
  }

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

  /// The weights that a trial's recipe, or else the best of the shortlist, fits on all the training examples.
  func fit(_ chosen: Trial?) throws -> (trial: Trial, weights: LinearWeights) {
    func weights(of recipe: LinearRecipe, on matrix: SparseMatrix) throws -> LinearWeights {
      try recipe.weights(on: matrix, rows: task.trainingRows, of: task, monitor: monitor)
    }
    let first = space.shortlist[0]
    // With one recipe, one split and one column, an SVM's two fits are a job each, and neither needs the other.
    if chosen == nil, space.shortlist.count == 1, task.splits.count == 1, task.labels.count == 2,
      !task.isMultiLabel,
      first.scale == .margins
    {
      let matrix = try store.features(for: first.features).matrix
      let (fitted, trial) = try Parallel.both({ try weights(of: first, on: matrix) }, bestOfShortlist)
      return (trial, fitted)
    }
    let trial = try chosen ?? bestOfShortlist()
    let matrix = try store.features(for: trial.recipe.features, releasingOthers: true).matrix
    return (trial, try weights(of: trial.recipe, on: matrix))
  }

  /// The recipe of the shortlist whose calibrated probabilities have the least log loss, which tells recipes
  /// apart on fewer examples than accuracy does.
  func bestOfShortlist() throws -> Trial {
    let trials = try judge(space.shortlist, stage: "Choosing a recipe")
    return trials.dropFirst().reduce(trials[0]) { $1.verdict.loss < $0.verdict.loss ? $1 : $0 }
  }

  /// Best-first search from the shortlist: each trial is an untried neighbour of the best recipe that has one.
  func tune(_ tuning: Tuning) throws -> (best: Trial, trialCount: Int, note: String) {
    let start = ContinuousClock.now
    var merits: [(recipe: LinearRecipe, merit: Double, value: Double)] = []
    func attempt(_ recipe: LinearRecipe) throws -> (trial: Trial, metric: Metric) {
      let trial = try judge([recipe], stage: "Tuning, trial \(merits.count + 1)")[0]
      let (metric, value, merit) = try tuning.measure(trial.verdict.evaluation(on: task))
      // Loss only breaks ties.
      let entry = (recipe, merit - 1e-7 * trial.verdict.loss, value)
      merits.insert(entry, at: merits.firstIndex { $0.merit < entry.1 } ?? merits.count)
      return (trial, metric)
    }
    var (best, metric) = try attempt(space.shortlist[0])
    let first = merits[0].value
    while tuning.allowsTrial(after: merits.count, since: start) {
      let candidates = space.shortlist + merits.flatMap { space.neighbours(of: $0.recipe) }
      guard let next = candidates.first(where: { next in !merits.contains { $0.recipe == next } }) else {
        break
      }
      let trial = try attempt(next).trial
      if merits[0].recipe == next { best = trial }
    }
    let change = "\(metric.name) went from \(first.asPercentage) to \(merits[0].value.asPercentage)"
    return (
      best, merits.count, "Tuning tried \(merits.count.counted("recipe")): \(change) on held-out examples."
    )
  }

  private func judge(_ recipes: [LinearRecipe], stage: String) throws -> [Trial] {
    let fits = try recipes.map {
      LinearFit(
        solver: $0.solver(seed: task.seed, isFinal: false),
        problem: task.problem(try store.features(for: $0.features).matrix))
    }
    let scores = try LinearFit.heldOutScores(of: fits, splits: task.splits, monitor: monitor, stage: stage)
    return zip(recipes, scores).map { recipe, scores in
      var recipe = recipe
      if task.isMultiLabel, recipe.scale == .margins { recipe.bonus = .best(for: scores, task: task) }
      recipe.bonus.add(to: scores.elements, task: task)
      return Trial(recipe: recipe, verdict: Verdict(scores: scores, scale: recipe.scale, task: task))
    }
  }
}
