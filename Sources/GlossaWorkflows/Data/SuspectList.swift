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
    let all: [Entry]
    if dataset.kind == .labeledText {
      let texts: Corpus<LabeledText> = dataset.corpus()
      var trainer = ClassifierTrainer()
      trainer.features.markup = markup
      all = try trainer.suspects(in: texts, monitor: context.monitor).map {
        Entry(suspect: $0, location: texts.locations[$0.index], id: texts[$0.index].id, sentence: nil)
      }
    } else {
      let sentences = dataset.corpus(of: TaggedSentence.self).cuttingLongSentences()
      all = try TaggerTrainer().suspects(in: sentences, monitor: context.monitor).map {
        let sentence = sentences[$0.index]
        return Entry(
          suspect: $0, location: sentences.locations[$0.index], id: sentence.id,
          sentence: sentence.text ?? sentence.plainText)
      }
    }
    count = all.count
    entries = Array(all.prefix(max(0, limit)))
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
