/// How often answers were right at each level of confidence.
///
/// It tells whether probabilities mean what they say, and what abstaining below a threshold would gain.
public struct Calibration: Sendable, Equatable {
  /// The answers whose probability fell in one range.
  public struct Bin: Sendable, Equatable {
    /// How many answers there were.
    public fileprivate(set) var count = 0
    fileprivate var correctCount = 0
    fileprivate var probabilitySum = 0.0

    /// The share of them that were right.
    public var accuracy: Estimate { Estimate(successes: correctCount, trials: count) }
    /// The mean of their probabilities.
    public var meanProbability: Double { count == 0 ? 0 : probabilitySum / Double(count) }

    fileprivate mutating func add(_ other: Bin) {
      count += other.count
      correctCount += other.correctCount
      probabilitySum += other.probabilitySum
    }
  }

  /// What happens when answers less probable than a threshold are withheld.
  public struct OperatingPoint: Sendable, Equatable {
    /// The least probability that is answered.
    public let threshold: Double
    /// The share of the answers given that are right.
    public let precision: Estimate
    /// The share of all answers that are given.
    public let coverage: Double
    /// How many answers are given.
    public let answerCount: Int
  }

  static let binCount = 15
  private static let thresholdCount = 1000
  /// Both the bins and the thresholds fall on the edges of this many slices.
  private static let sliceCount = 3000

  private var slices: [Int: Bin] = [:]
  /// How many answers are worth one independent answer.
  var designEffect = 1.0

  /// How many answers came with a probability.
  public private(set) var answerCount = 0

  /// Fifteen bins of equal width, from probability 0 to 1.
  public var bins: [Bin] { bins(count: Self.binCount) }

  /// The expected calibration error: the mean gap between probability and accuracy over ``bins``, each
  /// weighted by its share of the answers.
  public var expectedError: Double {
    bins.reduce(0) { $0 + abs($1.accuracy.value - $1.meanProbability) * $1.count.share(of: answerCount) }
  }

  /// The thresholds 0, 0.001, 0.002 and so on, as far as some answer reaches them.
  public var operatingPoints: [OperatingPoint] {
    var answered = Bin()
    let points = bins(count: Self.thresholdCount).enumerated().reversed().map { step, bin in
      answered.add(bin)
      return OperatingPoint(
        threshold: step.share(of: Self.thresholdCount),
        precision: answered.accuracy.widened(by: designEffect),
        coverage: answered.count.share(of: answerCount), answerCount: answered.count)
    }
    return points.reversed().filter { $0.answerCount > 0 }
  }

  /// Returns the lowest threshold at which at least `precision` of the answers given were right, or `nil`
  /// if there is none.
  public func operatingPoint(forPrecision precision: Double) -> OperatingPoint? {
    operatingPoints.first { $0.precision.value >= precision }
  }

  mutating func add(probability: Double, isCorrect: Bool) {
    guard !probability.isNaN else { return }
    let probability = min(1, max(0, probability))
    // The product may round across an edge, so the edge itself has the last word.
    let edge = Int((probability * Double(Self.sliceCount)).rounded())
    let slice = probability < edge.share(of: Self.sliceCount) ? edge - 1 : edge
    slices[min(slice, Self.sliceCount - 1), default: Bin()]
      .add(Bin(count: 1, correctCount: isCorrect ? 1 : 0, probabilitySum: probability))
    answerCount += 1
  }

  mutating func add(_ other: Calibration) {
    for (slice, bin) in other.slices { slices[slice, default: Bin()].add(bin) }
    answerCount += other.answerCount
  }

  private func bins(count: Int) -> [Bin] {
    var bins = [Bin](repeating: Bin(), count: count)
    for (slice, bin) in slices.sorted(by: { $0.key < $1.key }) {
      bins[slice * count / Self.sliceCount].add(bin)
    }
    return bins
  }
}
