import Glossa
import GlossaEvaluation

/// What one recipe did on a plan's held-out examples.
protocol Trial {
  associatedtype Result: Evaluation

  /// The mean log loss, or 0 where it is not known.
  var loss: Double { get }

  func evaluation() throws -> Result
}

/// The one loop that chooses among recipes: it tries them on held-out examples, and keeps the best.
///
/// By itself it compares a shortlist by log loss, which tells recipes apart on fewer examples than accuracy
/// does. Under tuning it goes on to whatever is proposed, and judges by the tuning's metric.
struct Search<Recipe> {
  struct Choice<Outcome: Trial> {
    let recipe: Recipe
    let trial: Outcome
    /// How many recipes tuning tried, if there was any.
    var tuningCount: Int?
    var notes: [Message] = []
  }

  let plan: HoldOutPlan
  let tuning: Tuning?
  /// There must be one. The first serves where nothing is held out, and tuning starts from it.
  let shortlist: [Recipe]
  /// The next recipe for tuning to try, given those that it has tried, the best first.
  let proposal: ([Recipe]) -> Recipe?

  /// - Parameter attempt: Tries recipes, side by side if it can. It is given the name of the stage.
  func run<Outcome>(_ attempt: ([Recipe], String) throws -> [Outcome]) throws -> Choice<Outcome> {
    if let tuning, !plan.isEmpty { return try tune(by: tuning, attempt) }
    let trials = try attempt(plan.isEmpty ? [shortlist[0]] : shortlist, "Choosing a recipe")
    let best = trials.indices.min { trials[$0].loss < trials[$1].loss } ?? 0
    return Choice(recipe: shortlist[best], trial: trials[best])
  }

  private func tune<Outcome>(by tuning: Tuning, _ attempt: ([Recipe], String) throws -> [Outcome]) throws
    -> Choice<Outcome>
  {
    let start = ContinuousClock.now
    var ranking: [(recipe: Recipe, score: Tuning.Score)] = []
    func rank(_ recipe: Recipe) throws -> (choice: Choice<Outcome>, isBest: Bool) {
      let trial = try attempt([recipe], "Tuning, trial \(ranking.count + 1)")[0]
      let score = try tuning.score(of: trial.evaluation(), loss: trial.loss)
      let place = ranking.firstIndex { score.beats($0.score) } ?? ranking.count
      ranking.insert((recipe, score), at: place)
      return (Choice(recipe: recipe, trial: trial), place == 0)
    }
    var best = try rank(shortlist[0]).choice
    let first = ranking[0].score
    while tuning.allowsTrial(after: ranking.count, since: start), let next = proposal(ranking.map(\.recipe)) {
      let (choice, isBest) = try rank(next)
      if isBest { best = choice }
    }
    let change = "from \(first.value.asPercentage) to \(ranking[0].score.value.asPercentage)"
    best.tuningCount = ranking.count
    best.notes = [
      "Tuning tried \(ranking.count.counted("recipe")): \(first.metric.name) went \(change) on held-out examples."
    ]
    return best
  }
}

extension Search {
  /// A search of a fixed list: the shortlist, and under tuning the `others` after it.
  init(plan: HoldOutPlan, tuning: Tuning?, shortlist: [Recipe], others: [Recipe]) {
    self.init(plan: plan, tuning: tuning, shortlist: shortlist) { tried in
      (shortlist + others).dropFirst(tried.count).first
    }
  }
}
