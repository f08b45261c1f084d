import GlossaEvaluation

/// A wider search for settings than training makes by itself. It ends with the best that it has seen.
public struct Tuning: Sendable {
  /// What to make best on held-out examples; by default the model's headline figure, or for ordered
  /// labels the mean absolute error.
  public var metric: Metric?
  /// The most settings to try. A search that only this ends is repeatable.
  public var trials: Int
  /// The time after which no new trial starts.
  public var seconds: Double?

  /// Creates a search. With neither bound, it makes 30 trials.
  public init(metric: Metric? = nil, trials: Int? = nil, seconds: Double? = nil) {
    self.metric = metric
    self.trials = trials ?? (seconds == nil ? 30 : .max)
    self.seconds = seconds
  }

  /// Whether another trial may start, after `count` of them since `start`.
  func allowsTrial(after count: Int, since start: ContinuousClock.Instant) -> Bool {
    count < trials && start.duration(to: .now) / .seconds(1) < seconds ?? .infinity
  }

  /// How well a trial did.
  struct Score {
    let metric: Metric
    let value: Double
    let loss: Double

    /// Whether this is the better score. Loss only breaks ties.
    func beats(_ other: Score) -> Bool {
      value == other.value ? loss < other.loss : (value < other.value) == metric.prefersLower
    }
  }

  func score(of evaluation: some Evaluation, loss: Double) throws -> Score {
    let scorecard = evaluation.scorecard
    let metric =
      metric ?? scorecard.figures.map(\.metric).first { $0 == .meanAbsoluteError }
      ?? scorecard.headline.metric
    return Score(metric: metric, value: try scorecard.estimate(of: metric).value, loss: loss)
  }
}
