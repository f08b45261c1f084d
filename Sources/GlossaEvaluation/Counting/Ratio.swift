/// A rate Σx / Σy to which each example adds a part x and a whole y, such as a sentence's right tags and
/// its tokens.
///
/// The answers within an example tend to be right or wrong together, so the interval takes examples, not
/// answers, as the independent draws. The sums of squares are all that this needs.
struct Ratio: Sendable, Equatable {
  private(set) var part = 0
  private(set) var whole = 0
  private var exampleCount = 0
  private var partSquares = 0.0
  private var wholeSquares = 0.0
  private var products = 0.0

  init() {}

  /// The ratio of one example.
  init(_ part: Int, of whole: Int) {
    let (x, y) = (Double(part), Double(whole))
    (self.part, self.whole, exampleCount) = (part, whole, whole == 0 ? 0 : 1)
    (partSquares, wholeSquares, products) = (x * x, y * y, x * y)
  }

  /// The ratio of one example that is either right or wrong.
  init(_ isRight: Bool) { self.init(isRight ? 1 : 0, of: 1) }

  var value: Double { part.share(of: whole) }

  /// The rate with its interval. By the delta method, its variance is Σ(x − rate·y)² / (Σy)².
  ///
  /// A few examples may agree by chance, so the variance is at least that of Σy independent answers.
  var estimate: Estimate {
    let total = Double(max(1, whole))
    let variance = max(squaredResiduals(around: value) / total, value * (1 - value)) / total
    return Estimate(rate: value, variance: variance, sampleSize: exampleCount)
  }

  /// Σ(x − rate·y)².
  func squaredResiduals(around rate: Double) -> Double {
    max(0, partSquares - 2 * rate * products + rate * rate * wholeSquares)
  }

  static func += (sum: inout Ratio, other: Ratio) {
    sum.part += other.part
    sum.whole += other.whole
    sum.exampleCount += other.exampleCount
    sum.partSquares += other.partSquares
    sum.wholeSquares += other.wholeSquares
    sum.products += other.products
  }
}

/// Precision, recall and F1 over all the answers of all the examples.
struct MicroAverage: Sendable, Equatable {
  var precision = Ratio()
  var recall = Ratio()
  var f1 = Ratio()

  init() {}

  /// The counts of one example's answers.
  init(_ cells: [ConfusionMatrix.Cell]) {
    let correct = cells.count(where: \.isCorrect)
    precision = Ratio(correct, of: cells.count { $0.predicted != nil })
    recall = Ratio(correct, of: cells.count { $0.actual != nil })
    f1 = Ratio(2 * correct, of: precision.whole + recall.whole)
  }

  /// Whether these are the counts of one true answer and one predicted answer.
  var isOneAnswer: Bool { precision.whole == 1 && recall.whole == 1 }

  static func += (sum: inout MicroAverage, other: MicroAverage) {
    sum.precision += other.precision
    sum.recall += other.recall
    sum.f1 += other.f1
  }
}
