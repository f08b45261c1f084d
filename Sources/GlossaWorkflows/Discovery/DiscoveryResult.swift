/// The topics of some texts.
public struct DiscoveryResult: WorkflowResult {
  /// The topics, the largest first.
  public let topics: [Topic]
  /// The number of each row's topic.
  public let rowTopics: [Int]
  /// Every warning of the run.
  public let warnings: [DataWarning]

  /// The result as one line of JSON.
  public var json: String {
    let json: JSONValue = [
      "text_count": JSONValue(rowTopics.count), "topics": .array(topics.map(\.json)),
      "warnings": warnings.json,
    ]
    return json.text()
  }
}
