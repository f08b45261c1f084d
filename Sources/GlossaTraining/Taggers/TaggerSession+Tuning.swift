import Glossa
import GlossaEvaluation

/// How one recipe's taggers did on the sentences that they held out.
struct TaggerTrial: Trial {
  let parts: [TaggerEvaluation]

  var loss: Double { 0 }

  func lossesByPart() -> [Double] { parts.map { _ in 0 } }

  func evaluation(ofPart part: Int) -> TaggerEvaluation { parts[part] }
}

extension TaggerSession {
  /// Searches for a better recipe than `first`, each trial a random step away from the best so far.
  func tuned(_ first: TaggerRecipe, by tuning: Tuning) throws -> Search<TaggerRecipe>.Choice<TaggerTrial> {
    guard data.hasHeldOutData else {
      throw GlossaError(
        "there are too few sentences to tune on",
        remedy: "Train without \(setting: "tuning"), or give \(setting: "validation").")
    }
    var generator = SeededGenerator(seed: trainer.seed, stream: -1)
    let search = Search(plan: data.plan, tuning: tuning, shortlist: [first]) { ranking in
      ranking[0].varied(using: &generator).with(l1: trainer.l1, l2: trainer.l2)
    }
    return try search.run { recipes, stage in
      try recipes.map { recipe in
        let packers = try fit(recipe, on: data.measuredParts, stage: stage)
        return TaggerTrial(parts: try models(of: packers, within: .init()).evaluations)
      }
    }
  }
}
