import Glossa

/// Two models' answers to the same examples, counted pair by pair.
///
/// Both models find the same examples hard, so pairing detects a change that two separate intervals would
/// hide. What is compared is F1 over all answers. That is every headline metric: where each text or token has
/// one answer, it equals accuracy.
package struct PairedAnswers: Sendable {
  /// How many fixed examples are kept for reports, and how many broken ones.
  static let exampleLimit = 100

  private var oldScore = Ratio()
  private var newScore = Ratio()
  /// Each example's change in the F1 score's numerator and denominator.
  private var changes = Ratio()
  private var exampleCount = 0
  private var isOneAnswerEach = true
  private var clustering = Clustering()
  private(set) var fixedCount = 0
  private(set) var brokenCount = 0
  private(set) var fixed: [Comparison.Change] = []
  private(set) var broken: [Comparison.Change] = []

  package init() {}

  /// Counts the answers to one batch, and returns the examples that were fixed or broken.
  @discardableResult
  package mutating func add(old: [JudgedExample], new: [JudgedExample]) -> [Comparison.Change] {
    zip(old, new).compactMap { add(Comparison.Change(old: $0, new: $1)) }
  }

  /// Makes the interval and the test count groups, given the group of each of some pairs that were added.
  package mutating func countGroups(_ groups: [Int], of answers: [(JudgedExample, JudgedExample)]) {
    clustering = Clustering(numbers: groups) { position in
      let (old, new) = answers[position]
      return Self.change(from: MicroAverage(old.cells), to: MicroAverage(new.cells))
    }
  }

  /// The new score minus the old, with its 95% interval.
  package var difference: Estimate {
    let difference = newScore.value - oldScore.value
    let variance = max(
      0, squaredMoves - designEffect * difference * difference / Double(max(1, exampleCount)))
    let radius = Estimate.z * variance.squareRoot()
    return Estimate(difference, interval: max(-1, difference - radius)...min(1, difference + radius))
  }

  /// The name of the test behind ``pValue``.
  var testName: String {
    isExact ? "exact McNemar test" : "paired permutation test, normal approximation"
  }

  /// Whether each example is one coin toss. A stray duplicate makes no difference to that.
  private var isExact: Bool { isOneAnswerEach && designEffect < 1.05 }

  private var meanScore: Double { (oldScore.value + newScore.value) / 2 }

  private var designEffect: Double {
    clustering.designEffect(on: changes, count: exampleCount, around: meanScore)
  }

  /// The chance of a difference this large, in either direction, if the models were equally good.
  var pValue: Double {
    if isExact { return Self.signTest(fixedCount, brokenCount) }
    guard squaredMoves > 0 else { return 1 }
    return erfc(abs(newScore.value - oldScore.value) / (2 * squaredMoves).squareRoot())
  }

  /// Σd², where d = (Δx − rate·Δy) / Σy is an example's part in the difference, to first order.
  ///
  /// Swapping an example's two answers turns d into −d, so this is the variance under random swaps.
  private var squaredMoves: Double {
    let whole = max(1, Double(oldScore.whole + newScore.whole) / 2)
    return designEffect * changes.squaredResiduals(around: meanScore) / (whole * whole)
  }

  private static func change(from old: MicroAverage, to new: MicroAverage) -> Ratio {
    Ratio(new.f1.part - old.f1.part, of: new.f1.whole - old.f1.whole)
  }

  private mutating func add(_ change: Comparison.Change) -> Comparison.Change? {
    let (old, new) = (MicroAverage(change.old.cells), MicroAverage(change.new.cells))
    exampleCount += 1
    oldScore += old.f1
    newScore += new.f1
    changes += Self.change(from: old, to: new)
    isOneAnswerEach = isOneAnswerEach && [old, new].allSatisfy(\.isOneAnswer)
    guard change.old.isCorrect != change.new.isCorrect else { return nil }
    if change.isFixed {
      fixedCount += 1
      if fixed.count < Self.exampleLimit { fixed.append(change) }
    } else {
      brokenCount += 1
      if broken.count < Self.exampleLimit { broken.append(change) }
    }
    return change
  }

  /// The chance that `wins + losses` tosses of a fair coin split at least this unevenly.
  private static func signTest(_ wins: Int, _ losses: Int) -> Double {
    let tosses = Double(wins + losses)
    var logTerm = -tosses * log(2)
    var tail = 0.0
    for heads in (0...min(wins, losses)).lazy.map(Double.init) {
      tail += exp(logTerm)
      logTerm += log((tosses - heads) / (heads + 1))
    }
    return min(1, 2 * tail)
  }
}
