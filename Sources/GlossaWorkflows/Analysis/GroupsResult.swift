/// Texts counted, and their sentiment averaged, by group.
public struct GroupsResult: WorkflowResult {
  /// What the texts were grouped by.
  public let grouping: Grouping
  /// The groups.
  public let groups: [SentimentGroups.Group]
  /// How many rows were read.
  public let rowCount: Int
  /// How many of them went into no group.
  public let ungroupedCount: Int
  /// The labels of the request's classifier, which each group counts.
  public let labels: [String]

  /// The result as one line of JSON.
  public var json: String {
    let json: JSONValue = [
      "row_count": JSONValue(rowCount), "ungrouped_count": JSONValue(ungroupedCount),
      "groups": .array(groups.map(json(of:))),
    ]
    return json.text()
  }

  /// The groups as a table for people, a row each.
  package var table: TextTable {
    TextTable(
      header: [grouping.title, "count", "scored", "sentiment"] + labels,
      rows: groups.map { cells(of: $0, sentiment: $0.meanSentiment?.asSentiment ?? "–") })
  }

  func write(to output: AnswerBuffer, as format: AnswerFormat) {
    guard format != .json else { return output.bytes.append(utf8: json + "\n") }
    let writer = CSVWriter(usesTabs: format == .tsv)
    writer.append([grouping.title, "count", "scored_count", "mean_sentiment"] + labels, to: &output.bytes)
    for group in groups {
      writer.append(cells(of: group, sentiment: group.meanSentiment?.fixed(4) ?? ""), to: &output.bytes)
    }
  }

  private func json(of group: SentimentGroups.Group) -> JSONValue {
    var json: JSONValue = [
      "group": JSONValue(group.name), "count": JSONValue(group.count),
      "scored_count": JSONValue(group.scoredCount), "mean_sentiment": JSONValue(score: group.meanSentiment),
    ]
    if !labels.isEmpty {
      json["label_counts"] = .object(labels.map { .init($0, JSONValue(group.labelCounts[$0] ?? 0)) })
    }
    return json
  }

  private func cells(of group: SentimentGroups.Group, sentiment: String) -> [String] {
    [group.name, String(group.count), String(group.scoredCount), sentiment]
      + labels.map { String(group.labelCounts[$0] ?? 0) }
  }
}
