import Glossa

/// A running count of a model's right and wrong answers.
///
/// Its memory does not grow with the number of examples, and the evaluations of a corpus's parts add up to
/// the evaluation of the whole.
public protocol Evaluation: Sendable, CustomStringConvertible {
  /// How many texts or sentences were judged.
  var exampleCount: Int { get }

  /// The share of texts whose labels are all right, or of tokens whose tag is right.
  var accuracy: Double { get }

  /// All the figures, worked out from the counts on each access.
  var scorecard: Scorecard { get }

  /// Adds the examples that `other` judged.
  mutating func add(_ other: Self)
}

extension Evaluation {
  /// One minus the accuracy.
  public var errorRate: Double { 1 - accuracy }

  /// Returns the value of `metric`, or throws if it does not apply to this model and data.
  public func value(of metric: Metric) throws -> Double { try scorecard.estimate(of: metric).value }

  /// The object that `glossa evaluate --json` prints.
  package var json: JSONValue { scorecard.json }

  /// The figures that a model file records, measured on `source`, such as "5 folds of the training data".
  package func summary(source: String) -> ScoreSummary {
    let values = scorecard.figures.map { ($0.metric.name, $0.estimate.value) }
    return ScoreSummary(
      source: source, exampleCount: exampleCount, metrics: Dictionary(values) { first, _ in first })
  }
}
