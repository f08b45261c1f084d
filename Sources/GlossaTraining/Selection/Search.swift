import Glossa
import GlossaEvaluation

/// What one recipe did on a plan's held-out examples.
protocol Trial {
  associatedtype Result: Evaluation

  /// The mean log loss, or 0 where it is not known.
  var loss: Double { get }

  /// The log loss, summed over each of the plan's parts.
  func lossesByPart() -> [Double]

  func evaluation(ofPart part: Int) -> Result
}

/// The one loop that chooses among recipes: it tries them on held-out examples, and keeps the best.
///
/// By itself it compares a shortlist by log loss, which tells recipes apart on fewer examples than accuracy
/// does. Under tuning it goes on to whatever is proposed, and judges by the tuning's metric.
///
/// The best recipe's own score holds its luck. So the estimate scores each of the plan's parts by the recipe
/// that did best on the other parts, which takes no more training (Tsamardinos et al., 2018).
struct Search<Recipe> {
  struct Choice<Outcome: Trial> {
    let recipe: Recipe
    let trial: Outcome
    /// What choosing in this way scores, unless nothing is held out.
    var estimate: Outcome.Result?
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
    var choice = Choice(recipe: shortlist[best], trial: trials[best])
    guard !plan.isEmpty else { return choice }
    let losses = trials.count > 1 ? trials.map { $0.lossesByPart() } : []
    let parts = Parallel.map(plan.parts.count) { part in
      let elsewhere = losses.map { $0.reduce(0, +) - $0[part] }
      return trials[elsewhere.indices.min { elsewhere[$0] < elsewhere[$1] } ?? 0].evaluation(ofPart: part)
    }
    choice.estimate = Outcome.Result(merging: parts)
    return choice
  }

  private func tune<Outcome>(by tuning: Tuning, _ attempt: ([Recipe], String) throws -> [Outcome]) throws
    -> Choice<Outcome>
  {
    let start = ContinuousClock.now
    var ranking: [(recipe: Recipe, score: Tuning.Score)] = []
    var leaders = Leaders<Outcome.Result>(tuning: tuning)
    func rank(_ recipe: Recipe) throws -> (choice: Choice<Outcome>, whole: Outcome.Result, isBest: Bool) {
      let trial = try attempt([recipe], "Tuning, trial \(ranking.count + 1)")[0]
      let parts = Parallel.map(plan.parts.count, trial.evaluation)
      let whole = Outcome.Result(merging: parts)
      let score = try tuning.score(of: whole, loss: trial.loss)
      leaders.add(parts, losses: trial.lossesByPart())
      let place: Int = ranking.firstIndex { score.beats($0.score) } ?? ranking.count
      ranking.insert((recipe, score), at: place)
      return (Choice(recipe: recipe, trial: trial), whole, place == 0)
    }
    let first = try rank(shortlist[0])
    var best = first.choice
    while tuning.allowsTrial(after: ranking.count, since: start), let next = proposal(ranking.map(\.recipe)) {
      let ranked = try rank(next)
      if ranked.isBest { best = ranked.choice }
    }
    let estimate = leaders.estimate
    best.estimate = estimate
    best.tuningCount = ranking.count
    let gain = estimate.scorecard.account(ofTuningFor: ranking[0].score.metric, from: first.whole.scorecard)
    best.notes = ["Tuning tried \(ranking.count.counted("recipe")): \(gain)"]
    return best
  }
}

/// For each part of the held-out examples, the evaluation by the trial that has done best on the other parts.
private struct Leaders<Result: Evaluation> {
  let tuning: Tuning
  private var leaders: [(score: Tuning.Score?, evaluation: Result)] = []

  init(tuning: Tuning) { self.tuning = tuning }

  var estimate: Result { Result(merging: leaders.map(\.evaluation)) }

  mutating func add(_ parts: [Result], losses: [Double]) {
    // The other parts may lack the label that is tuned for. They then have no score, and the first trial stays.
    let scores = Parallel.map(parts.count) { [tuning] part -> Tuning.Score? in
      let others = parts.indices.filter { $0 != part }.map { parts[$0] }
      guard !others.isEmpty else { return nil }
      return try? tuning.score(of: Result(merging: others), loss: losses.reduce(0, +) - losses[part])
    }
    if leaders.isEmpty { leaders = Array(zip(scores, parts)) }
    for (part, score) in scores.enumerated() {
      guard let score, leaders[part].score.map(score.beats) ?? true else { continue }
      leaders[part] = (score, parts[part])
    }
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
