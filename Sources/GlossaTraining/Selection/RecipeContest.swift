import Glossa

/// Tries a list of recipes in order, and keeps the one that does best on a task's held-out examples.
struct RecipeContest {
  struct Trial<Recipe, Detail> {
    let recipe: Recipe
    let verdict: Verdict
    /// Whatever else trying the recipe found out.
    let detail: Detail
    var notes: [String] = []
  }

  let task: ClassificationTask
  let tuning: Tuning?

  /// The best of the first `usually` recipes by their loss. Under tuning, the best by its metric of as many
  /// as it allows. Where nothing is held out, the first. There must be one.
  func best<Recipe, Detail>(
    of recipes: [Recipe], usually count: Int, trying: (Recipe) throws -> (Verdict, Detail)
  ) throws -> Trial<Recipe, Detail> {
    let start = ContinuousClock.now
    func run(_ recipe: Recipe) throws -> (trial: Trial<Recipe, Detail>, merit: (Double, Double)) {
      let (verdict, detail) = try trying(recipe)
      let merit = task.splits.isEmpty ? nil : try tuning?.measure(verdict.evaluation(on: task)).merit
      return (Trial(recipe: recipe, verdict: verdict, detail: detail), (merit ?? 0, -verdict.loss))
    }
    var best = try run(recipes[0])
    var tried = 1
    while tried < recipes.count, !task.splits.isEmpty,
      tuning?.allowsTrial(after: tried, since: start) ?? (tried < count)
    {
      let next = try run(recipes[tried])
      if next.merit > best.merit { best = next }
      tried += 1
    }
    if tuning != nil { best.trial.notes = ["Tuning tried \(tried.counted("recipe"))."] }
    return best.trial
  }
}
