/// How well a model did on examples that it had not learned from, as its file records it.
public struct ScoreSummary: Sendable, Equatable {
  /// Which data the figures were measured on, in words, such as "5 folds of the training data".
  public package(set) var source: String
  /// How many texts or sentences were scored.
  public package(set) var exampleCount: Int
  /// Rates from 0 to 1, under the names that `glossa evaluate --json` gives them, such as `macro_f1`.
  public package(set) var metrics: [String: Double]

  package init(source: String, exampleCount: Int, metrics: [String: Double]) {
    self.source = source
    self.exampleCount = exampleCount
    self.metrics = metrics
  }

  package var json: JSONValue {
    let figures = metrics.sorted { $0.key < $1.key }.map { JSONValue.Member($0.key, JSONValue($0.value)) }
    return [
      "source": JSONValue(source), "example_count": JSONValue(exampleCount), "metrics": .object(figures),
    ]
  }

  init?(json: JSONValue?) {
    guard let source = json?["source"]?.string, let count = json?["example_count"]?.integer else {
      return nil
    }
    let figures = (json?["metrics"]?.members ?? []).compactMap { figure in
      figure.value.double.map { (figure.key, $0) }
    }
    self.init(source: source, exampleCount: count, metrics: Dictionary(figures) { first, _ in first })
  }
}
