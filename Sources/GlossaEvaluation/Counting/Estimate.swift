/// A measured rate, and the range in which the rate on all such data probably lies.
public struct Estimate: Sendable, Equatable {
  /// The rate on the examples that were measured.
  public let value: Double
  /// The 95% confidence interval, where one is known.
  public let interval: ClosedRange<Double>?

  /// For Wilson's interval, how many independent trials it is worth.
  private var trials: Double?

  /// The 97.5th percentile of the standard normal distribution.
  static let z = 1.959_963_984_540_054

  init(_ value: Double, interval: ClosedRange<Double>? = nil) {
    self.value = value
    self.interval = interval
  }

  /// The share of independent trials that succeeded, with Wilson's interval.
  package init(successes: Int, trials: Int) {
    self.init(rate: successes.share(of: trials), variance: 0, sampleSize: trials)
  }

  /// A rate with Wilson's interval for as many independent trials as would give it `variance`.
  ///
  /// A rate of 0 or 1 shows no variance and is still uncertain: `sampleSize` then serves.
  init(rate: Double, variance: Double, sampleSize: Int) {
    let spread = rate * (1 - rate)
    let trials = variance > 1e-24 && spread > 0 ? spread / variance : Double(sampleSize)
    self.init(rate: rate, trials: trials)
  }

  private init(rate: Double, trials: Double) {
    guard trials > 0 else {
      self.init(rate, interval: 0...1)
      return
    }
    let spread = rate * (1 - rate)
    let pull = Self.z * Self.z / trials
    let center = (rate + pull / 2) / (1 + pull)
    let radius = (pull * spread + pull * pull / 4).squareRoot() / (1 + pull)
    self.init(rate, interval: min(rate, max(0, center - radius))...max(rate, min(1, center + radius)))
    self.trials = trials
  }

  /// This rate, measured on trials that are worth `designEffect` times fewer independent ones.
  func widened(by designEffect: Double) -> Estimate {
    guard let interval, designEffect > 1 else { return self }
    if let trials { return Estimate(rate: value, trials: trials / designEffect) }
    let radius = (interval.upperBound - value) * designEffect.squareRoot()
    return Estimate(value, interval: max(0, value - radius)...value + radius)
  }

  /// This rate with an interval that also holds a true rate that is higher by `amount`, or lower if it is negative.
  func extended(by amount: Double) -> Estimate {
    guard let interval, amount != 0 else { return self }
    let bounds = max(0, interval.lowerBound + min(0, amount))...min(1, interval.upperBound + max(0, amount))
    return Estimate(value, interval: bounds)
  }

  /// Whether the values and the intervals are equal.
  public static func == (one: Estimate, other: Estimate) -> Bool {
    one.value == other.value && one.interval == other.interval
  }

  /// One minus this rate.
  var complement: Estimate {
    var complement = Estimate(1 - value, interval: interval.map { (1 - $0.upperBound)...(1 - $0.lowerBound) })
    complement.trials = trials
    return complement
  }
}
