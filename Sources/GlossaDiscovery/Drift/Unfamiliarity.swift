import Glossa

/// Tells the signs of texts of a new kind from those of more texts of a known kind, and counts the former.
struct Unfamiliarity {
  /// The signs that a shift among the known labels does not account for.
  let signs: [TextTest.Sign]
  private let confidences: [Double]
  private let usualConfidence: Double
  private let chance: Double

  /// - Parameter usualConfidence: The mean probability of the model's answers on the reference.
  init(
    signs: [TextTest.Sign], answers: ModelAnswers, shifts: [Drift.LabelShift], usualConfidence: Double,
    labelCount: Int
  ) {
    let confidences = answers.all.map {
      $0.probabilities.reduce(0, +) / Double(max(1, $0.probabilities.count))
    }
    let chance = 1 / Double(labelCount)
    self.confidences = confidences
    self.usualConfidence = usualConfidence
    self.chance = chance

    // With these weights, no label has more texts than it had. What then is no commoner came with its label,
    // provided that the model is about as sure of those texts as usual.
    let ratios = shifts.filter { $0.change > 0 }.map { ($0.label, $0.referenceShare / $0.share) }
    let byLabel = Dictionary(ratios) { first, _ in first }
    let weights = answers.all.map { $0.labels.compactMap { byLabel[$0] }.min() ?? 1 }
    self.signs = signs.filter { sign in
      var weighted = sign.change
      weighted.count = Int(sign.rows.reduce(0) { $0 + weights[$1] }.rounded())
      let confidence = sign.rows.reduce(0) { $0 + confidences[$1] } / Double(sign.rows.count)
      return sign.isNew || confidence - chance < 0.7 * (usualConfidence - chance)
        || weighted.pValue(tolerance: TextTest.tolerance) < 0.01
    }
  }

  /// The share of the texts that are unfamiliar, and the mean probability of the model's answers on those.
  ///
  /// It takes the sign that the most texts show in excess of the reference's rate, counts that excess, and goes
  /// on among the texts that are left for as long as any sign is clearly in excess there.
  func estimate() -> (share: Double, confidence: Double) {
    var isLeft = confidences.map { _ in true }
    var leftCount = confidences.count
    var count = 0.0
    var confidenceSum = 0.0
    var candidates = signs.filter { $0.pValue < 0.01 }
    while true {
      let changes = candidates.map { sign in
        var change = sign.change
        change.count = sign.rows.count { isLeft[$0] }
        change.total = leftCount
        return change
      }
      let order = changes.indices.filter { changes[$0].count >= 3 }.sorted {
        changes[$0].share - changes[$0].referenceShare > changes[$1].share - changes[$1].referenceShare
      }
      guard let best = order.first(where: { changes[$0].pValue(tolerance: TextTest.tolerance) < 0.003 })
      else {
        return (count / Double(confidences.count), count > 0 ? confidenceSum / count : 0)
      }
      let change = changes[best]
      let excess = Double(leftCount) * (change.share - change.referenceShare) / (1 - change.referenceShare)
      for row in candidates[best].rows where isLeft[row] {
        confidenceSum += confidences[row] * excess / Double(change.count)
        isLeft[row] = false
      }
      count += excess
      leftCount -= change.count
      candidates = order.map { candidates[$0] }
    }
  }

  /// For how many of the unfamiliar texts one of the labels is probably right.
  ///
  /// A few odd texts are mostly about something else. When most change together, and the model is as sure as
  /// ever, it is rather their source or style that has changed.
  func shareInScope(of estimate: (share: Double, confidence: Double)) -> Double {
    let sureness = min(1, max(0, estimate.confidence - chance) / max(1e-6, usualConfidence - chance))
    return estimate.share * sureness * sureness
  }
}
