/// The rows that are most worth labelling.
public struct SelectionResult: WorkflowResult {
  enum Strategy: String {
    case varied, uncertain, random
  }

  /// The rows, those that stand for the most others first.
  public let rows: [DataRow]
  /// How many texts they were chosen from.
  public let poolCount: Int
  /// How many examples were labelled already.
  public let labeledCount: Int
  let strategy: Strategy
  /// Every warning of the run.
  public let warnings: [DataWarning]

  /// Why these rows, for people.
  package var reason: String {
    switch strategy {
    case .random: "drawn at random"
    case .varied where labeledCount == 0: "as varied as can be"
    case .varied:
      "varied, and unlike the \(labeledCount.grouped) labelled, which may not show every label yet"
    case .uncertain: "varied, among those that a model of \(labeledCount.counted("example")) is least sure of"
    }
  }

  /// The result as one line of JSON.
  public var json: String {
    let json: JSONValue = [
      "count": JSONValue(rows.count), "pool_count": JSONValue(poolCount),
      "labeled_count": JSONValue(labeledCount),
      "strategy": JSONValue(strategy.rawValue), "warnings": warnings.json,
    ]
    return json.text()
  }
}
