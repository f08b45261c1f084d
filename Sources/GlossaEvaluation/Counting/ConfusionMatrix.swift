/// How often each true label met each predicted label.
///
/// Where an example holds any number of answers (several labels, or spans), a missed answer has no
/// predicted label and a spurious one has no true label. So a row always adds up to its label's support,
/// and a column to its label's predictions. Only cells that occur take memory.
public struct ConfusionMatrix: Sendable, Equatable {
  /// A pair of a true label and a predicted one.
  public struct Cell: Sendable, Hashable {
    /// The true label, or `nil` for a spurious answer.
    public let actual: String?
    /// The predicted label, or `nil` for a missed answer.
    public let predicted: String?

    var isCorrect: Bool { actual == predicted }
  }

  private var counts: [Cell: Int] = [:]
  /// The labels from the lowest to the highest, if they are ordered.
  var order: [String] = []

  /// How often `actual` was answered with `predicted`.
  public subscript(actual actual: String?, predicted predicted: String?) -> Int {
    counts[Cell(actual: actual, predicted: predicted)] ?? 0
  }

  /// The cells that occur, the largest first.
  public var cells: [(cell: Cell, count: Int)] {
    counts.sorted { $0.value == $1.value ? $0.key.precedes($1.key) : $0.value > $1.value }
      .map { ($0.key, $0.value) }
  }

  /// A score for each label that was true or predicted at least once, in the labels' order.
  public var scores: [LabelScore] {
    func rank(_ score: LabelScore) -> (Int, String) {
      (order.firstIndex(of: score.label) ?? .max, score.label)
    }
    return scoresByLabel.values.sorted { rank($0) < rank($1) }
  }

  var scoresByLabel: [String: LabelScore] {
    var scores: [String: LabelScore] = [:]
    for (cell, count) in counts {
      if let label = cell.actual {
        scores[label, default: LabelScore(label: label)].support += count
        if cell.isCorrect { scores[label]?.correctCount += count }
      }
      if let label = cell.predicted {
        scores[label, default: LabelScore(label: label)].predictedCount += count
      }
    }
    return scores
  }

  /// The cells of wrong answers, the largest first.
  var mistakes: [(cell: Cell, count: Int)] { cells.filter { !$0.cell.isCorrect } }

  /// Whether some answer was missed or spurious.
  var hasUnpairedAnswers: Bool { counts.keys.contains { $0.actual == nil || $0.predicted == nil } }

  mutating func add(_ cell: Cell) { counts[cell, default: 0] += 1 }

  mutating func add(_ other: ConfusionMatrix) {
    counts.merge(other.counts, uniquingKeysWith: +)
    if order.isEmpty { order = other.order }
  }

  /// Macro F1, with an interval by the delta method .
  ///
  /// With Dₗ = supportₗ + predictedₗ, one more answer in cell (i, j) moves the sum of the F1 scores by
  /// 2(1 − Fᵢ)/Dᵢ if i = j, and by −Fᵢ/Dᵢ − Fⱼ/Dⱼ otherwise. The variance is the sum of those moves' squares.
  ///
  /// The method takes a label that is always or never found to be certain, so where many labels have only a
  /// few cases it gives no interval.
  var macroF1: Estimate {
    let (scores, byLabel) = (scores, scoresByLabel)
    let mean = scores.macroAverage(\.f1)
    guard 4 * scores.count(where: { $0.support < 5 }) <= scores.count else { return Estimate(mean) }
    func move(_ label: String?, hit: Double) -> Double {
      guard let score = label.flatMap({ byLabel[$0] }) else { return 0 }
      return (hit - score.f1) / Double(score.support + score.predictedCount)
    }
    var (variance, total) = (0.0, 0)
    for (cell, count) in cells {
      let hit = cell.isCorrect ? 1.0 : 0
      let step = (move(cell.actual, hit: hit) + move(cell.predicted, hit: hit)) / Double(scores.count)
      variance += Double(count) * step * step
      total += count
    }
    return Estimate(rate: mean, variance: variance, sampleSize: total)
  }
}

extension ConfusionMatrix.Cell {
  /// An order that does not depend on hashing.
  func precedes(_ other: Self) -> Bool {
    func key(_ cell: Self) -> (String, String, Int) {
      (cell.actual ?? "", cell.predicted ?? "", cell.actual == nil ? 0 : cell.predicted == nil ? 1 : 2)
    }
    return key(self) < key(other)
  }
}
