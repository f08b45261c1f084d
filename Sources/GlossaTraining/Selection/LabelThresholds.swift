/// The probability from which each label is given, where a text can have several, chosen on held-out examples.
///
/// A label's threshold is the one that gives it the best F1, drawn towards the one that is best for all labels
/// together as far as its examples are few. A text's most probable label is given whatever its threshold.
struct LabelThresholds {
  private typealias Candidate = (probability: Float, isTrue: Bool)

  let values: [Float]

  init(targets: [[Int]], labelCount: Int, probabilities: (Int) -> [Float]) {
    var candidates = [[Candidate]](repeating: [], count: labelCount)
    var trueCounts = [Int](repeating: 0, count: labelCount)
    for (index, truth) in targets.enumerated() {
      let row = probabilities(index)
      let best = row.indices.max { row[$0] < row[$1] }
      for label in truth { trueCounts[label] += 1 }
      for label in row.indices where label == best || row[label] > 0.02 {
        candidates[label].append((label == best ? .infinity : row[label], truth.contains(label)))
      }
    }
    let common = Self.bestCut(Array(candidates.joined()), trueCount: trueCounts.reduce(0, +)) ?? 0.5
    values = zip(candidates, trueCounts).map { candidates, count in
      let trust = Float(count) / Float(count + 10)
      return trust * (Self.bestCut(candidates, trueCount: count) ?? common) + (1 - trust) * common
    }
  }

  /// The cut at which F1 = 2 · hits / (given + true) is highest.
  private static func bestCut(_ candidates: [Candidate], trueCount: Int) -> Float? {
    let ranked = candidates.sorted { $0.probability > $1.probability } + [(0.02, false)]
    var (hits, best): (Int, (f1: Float, cut: Float?)) = (0, (0, nil))
    for index in ranked.indices.dropLast() {
      hits += ranked[index].isTrue ? 1 : 0
      let f1 = Float(2 * hits) / Float(index + 1 + trueCount)
      guard f1 > best.f1, ranked[index + 1].probability < ranked[index].probability else { continue }
      best = (f1, (min(0.6, ranked[index].probability) + min(0.6, ranked[index + 1].probability)) / 2)
    }
    return best.cut
  }
}
