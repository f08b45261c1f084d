/// A text to label.
public struct LabelingItem: WorkflowResult {
  /// The number by which the session knows the text.
  public let row: Int
  /// The text.
  public let text: String
  /// Its identifier in the data, if it has one.
  public let id: String?
  /// Whether it was drawn at random, and not chosen.
  public let isRandom: Bool
  /// What the model proposes, which is nothing until it has got this far.
  public let suggestion: Suggestion

  /// The item as one line of JSON.
  public var json: String { jsonValue.text() }

  package var jsonValue: JSONValue {
    let labels: [JSONValue] = suggestion.labels.map {
      ["label": JSONValue($0.name), "probability": JSONValue(score: $0.probability)]
    }
    return [
      "row": JSONValue(row), "text": JSONValue(text), "id": JSONValue(id), "is_random": JSONValue(isRandom),
      "suggestions": .array(labels), "spans": Annotation(spans: suggestion.spans).spansJSON(on: text),
    ]
  }
}

/// Where a labelling session stands.
public struct LabelingProgress: WorkflowResult {
  /// A label, and how many texts or spans have it.
  public struct Label: Sendable, Equatable {
    /// The label.
    public let name: String
    /// How many have it.
    public let count: Int
  }

  /// The file of answers.
  public let output: String
  /// How many different texts there are.
  public let textCount: Int
  /// How many answers the file holds.
  public let labeledCount: Int
  /// How many texts were skipped.
  public let skippedCount: Int
  /// Every label, in an order to which new ones are only added.
  public let labels: [Label]
  /// How good the model is, once enough rows have been drawn at random.
  public let estimate: LabelingEstimate?

  let kind: ExampleKind
  /// The last few answers, newest first, each with the start of its text.
  let recent: [(row: Int, text: String, labels: [String])]
  /// The share of the texts that the model can choose from.
  let embeddedShare: Double
  /// Why the model could not learn, if it could not.
  let problem: String?

  /// The progress as one line of JSON.
  public var json: String { jsonValue.text() }

  package var jsonValue: JSONValue {
    let counts: [JSONValue] = labels.map { ["name": JSONValue($0.name), "count": JSONValue($0.count)] }
    let answers: [JSONValue] = recent.map {
      ["row": JSONValue($0.row), "text": JSONValue($0.text), "labels": JSONValue($0.labels)]
    }
    return [
      "kind": JSONValue(kind.modelName), "output": JSONValue(output), "text_count": JSONValue(textCount),
      "labeled_count": JSONValue(labeledCount), "skipped_count": JSONValue(skippedCount),
      "labels": .array(counts), "estimate": estimate?.json ?? .null, "recent": .array(answers),
      "embedded_share": JSONValue(embeddedShare), "problem": JSONValue(problem),
    ]
  }
}
