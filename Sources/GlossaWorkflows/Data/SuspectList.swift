/// The examples whose labels a model trained on the others contradicts.
public struct SuspectList: Sendable {
  /// A doubtful label or tag, and where it stands.
  public struct Entry: Sendable {
    /// The label, and the one that the model prefers.
    public let suspect: Suspect
    /// The example's place.
    public let location: RowLocation
    /// The example's identifier, if it has one.
    public let id: String?
    /// Where the suspect is a token: its sentence.
    public let sentence: String?
  }

  /// As many as were asked for, the most doubtful first.
  public let entries: [Entry]
  /// How many there are in all.
  public let count: Int

  init(_ dataset: Dataset, markup: Markup?, limit: Int, in context: WorkflowContext) throws {
    let suspects: [Suspect]
    if dataset.kind == .labeledText {
      var trainer = ClassifierTrainer()
      trainer.features.markup = markup
      suspects = try trainer.suspects(in: dataset.corpus(), monitor: context.monitor)
    } else {
      suspects = try TaggerTrainer().suspects(in: dataset.corpus(), monitor: context.monitor)
    }
    count = suspects.count
    entries = suspects.prefix(max(0, limit)).map { suspect in
      let row = dataset.rows[suspect.index]
      return Entry(
        suspect: suspect, location: row.location, id: row.id,
        sentence: dataset.kind == .labeledText ? nil : row.text)
    }
  }

  var json: JSONValue { .array(entries.map(Self.json)) }

  private static func json(_ entry: Entry) -> JSONValue {
    let suspect = entry.suspect
    return [
      "index": JSONValue(suspect.index), "id": JSONValue(entry.id), "file": JSONValue(entry.location.file),
      "line": JSONValue(entry.location.line), "text": JSONValue(suspect.text),
      "label": JSONValue(suspect.label),
      "label_probability": JSONValue(Float(suspect.probability)),
      "suggested_label": JSONValue(suspect.suggestion),
      "probability": JSONValue(Float(suspect.suggestionProbability)),
    ]
  }
}
