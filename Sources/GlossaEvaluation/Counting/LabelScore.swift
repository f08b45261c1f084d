/// How well one label, tag or span type was found. A rate whose denominator is zero is zero.
public struct LabelScore: Sendable, Equatable {
  /// The label.
  public let label: String
  /// How often the label was the truth.
  public internal(set) var support = 0
  /// How often the label was predicted.
  public internal(set) var predictedCount = 0
  /// How often the label was both the truth and predicted.
  public internal(set) var correctCount = 0

  /// The share of this label's predictions that were right.
  public var precision: Double { correctCount.share(of: predictedCount) }
  /// The share of this label's true cases that were found.
  public var recall: Double { correctCount.share(of: support) }
  /// The harmonic mean of precision and recall.
  public var f1: Double { (2 * correctCount).share(of: support + predictedCount) }
}

extension [LabelScore] {
  /// The scores by rising F1. Among equals, the label with more cases matters more, and comes first.
  var weakestFirst: [LabelScore] { sorted { ($0.f1, $1.support) < ($1.f1, $0.support) } }

  /// The mean of `rate`, with every label counting alike.
  func macroAverage(_ rate: (LabelScore) -> Double) -> Double {
    isEmpty ? 0 : map(rate).reduce(0, +) / Double(count)
  }

  /// The mean of `rate`, with every label counting by its support.
  func weightedAverage(_ rate: (LabelScore) -> Double) -> Double {
    let total = reduce(0) { $0 + $1.support }
    return reduce(0) { $0 + rate($1) * $1.support.share(of: total) }
  }
}

extension Int {
  /// This count as a share of `total`, or zero if there is nothing to share.
  func share(of total: Int) -> Double { total == 0 ? 0 : Double(self) / Double(total) }
}
