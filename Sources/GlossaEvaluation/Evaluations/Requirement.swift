import Glossa

/// A bound that a metric must meet before a model is released.
///
/// ```swift
/// let requirement = try Requirement(parsing: "macro_f1=0.8")
/// if try !requirement.verdict(on: evaluation).isMet { /* do not ship */ }
/// ```
public struct Requirement: Sendable, Equatable {
  /// Whether a requirement was met, and by what value.
  public struct Verdict: Sendable, Equatable {
    /// The requirement, with the weakest label named in place of `*`.
    public let requirement: Requirement
    /// What was measured for its metric.
    public let value: Double

    /// Whether the value is at the bound or on its better side.
    public var isMet: Bool { requirement.metric.holds(value, of: requirement.bound) }
  }

  /// What is measured.
  public let metric: Metric
  /// The least value that passes, or the greatest for a metric that is better when lower.
  public let bound: Double

  /// Creates a requirement.
  public init(_ metric: Metric, bound: Double) {
    self.metric = metric
    self.bound = bound
  }

  /// Reads `METRIC=BOUND`, such as `macro_f1=0.8`, `recall:spam=95%` or `error_rate=0.1`.
  public init(parsing text: String) throws {
    guard let sign = text.lastIndex(of: "=") else {
      throw GlossaError(
        "the requirement \(text.quoted()) has no bound", remedy: "Write it as in macro_f1=0.8.", kind: .option
      )
    }
    let metric = try Metric(named: String(text[..<sign]))
    let bound = text[sign...].dropFirst()
    if metric.isDistance, let distance = Double(bound), distance >= 0 {
      self.init(metric, bound: distance)
    } else {
      self.init(metric, bound: try Double(parsingRate: bound))
    }
  }

  /// Checks this requirement, or throws if its metric does not apply to `evaluation`.
  public func verdict(on evaluation: some Evaluation) throws -> Verdict {
    let scorecard = evaluation.scorecard
    let named = metric.label == nil ? metric : metric.of(label: try scorecard.score(for: metric).label)
    return Verdict(
      requirement: Requirement(named, bound: bound), value: try scorecard.estimate(of: named).value)
  }
}

extension Requirement.Verdict: CustomStringConvertible {
  /// The verdict as a clause: "macro_f1 is 0.7812, and must be at least 0.8".
  public var description: String {
    "\(requirement.metric.name) is \(valueText), and must be \(boundText)"
  }

  var valueText: String { isMet ? value.fixed(4) : value.fixed(apartFrom: requirement.bound) }

  var boundText: String { "at \(requirement.metric.prefersLower ? "most" : "least") \(requirement.bound)" }

  package var json: JSONValue {
    [
      "metric": JSONValue(requirement.metric.name), "bound": JSONValue(requirement.bound),
      "value": JSONValue(value), "met": JSONValue(isMet),
    ]
  }
}

extension Double {
  /// This number with four places, or as many more as tell it from `other`.
  func fixed(apartFrom other: Double) -> String {
    fixed((4..<12).first { fixed($0) != other.fixed($0) } ?? 12)
  }

  /// Reads a rate from 0 to 1, written as `0.8` or `80%`.
  fileprivate init(parsingRate text: some StringProtocol) throws {
    // Moving the point in the text gives 80.1% exactly the value of 0.801.
    guard let rate = Double(text.hasSuffix("%") ? text.dropLast() + "e-2" : String(text)),
      (0...1).contains(rate)
    else {
      throw GlossaError(
        "\(text.quoted()) is not a rate", remedy: "Give a number from 0 to 1, or a percentage such as 80%.",
        kind: .option)
    }
    self = rate
  }
}
