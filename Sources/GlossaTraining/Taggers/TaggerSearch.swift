import Glossa
import GlossaEvaluation

extension TaggerSession {
  /// Searches for a better recipe than `first`, each trial a random step away from the best so far.
  func tuned(_ first: TaggerRecipe, by tuning: Tuning) throws -> (recipe: TaggerRecipe, note: String) {
    guard data.hasHeldOutData else {
      throw GlossaError(
        "there are too few sentences to tune on",
        remedy: "Train without --tune, or give --validation.")
    }
    let (parts, start) = (data.parts.filter { !$0.heldOut.isEmpty }, ContinuousClock.now)
    func trial(_ recipe: TaggerRecipe, number: Int) throws -> (metric: Metric, value: Double, merit: Double) {
      let fit = try fit(recipe, on: parts, stage: "Tuning, trial \(number)")
      return try tuning.measure(models(of: fit, within: .init()).evaluation)
    }
    var generator = SeededGenerator(seed: trainer.seed, stream: -1)
    let usual = try trial(first, number: 1)
    var (best, count) = ((recipe: first, result: usual), 1)
    while tuning.allowsTrial(after: count, since: start) {
      count += 1
      let recipe = best.recipe.varied(using: &generator).with(l1: trainer.l1, l2: trainer.l2)
      let result = try trial(recipe, number: count)
      if result.merit > best.result.merit { best = (recipe, result) }
    }
    let note =
      "Tuning made \(count.counted("trial")): \(usual.metric.name) went from \(usual.value.asPercentage) to "
      + "\(best.result.value.asPercentage) on the held-out data that chose it, so new data may show less."
    return (best.recipe, note)
  }
}
