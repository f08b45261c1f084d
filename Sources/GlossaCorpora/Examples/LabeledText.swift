/// A text with the label, or the labels, that a classifier should give it.
public struct LabeledText: Hashable, Sendable {
  /// The text.
  public var text: String

  /// The labels. Most corpora give each text exactly one.
  public var labels: [String]

  /// The identifier that the text has in its file, if any.
  public var id: String?

  /// The template, such as `book a {room}`, that the text was filled from, if any.
  ///
  /// The fillings of one template stay on one side of every split.
  public var template: String?

  /// What the text has in common with others, such as its customer or its thread, if that is known.
  public var group: String?

  /// Creates a text with one label.
  public init(text: String, label: String, id: String? = nil) {
    self.init(text: text, labels: [label], id: id)
  }

  /// Creates a text with several labels.
  public init(text: String, labels: [String], id: String? = nil, template: String? = nil) {
    self.text = text
    self.labels = labels
    self.id = id
    self.template = template
  }

  /// The first label, or the empty string where there is none.
  public var label: String { labels.first ?? "" }
}

extension LabeledText: CorpusExample {
  /// Labelled texts.
  public static var kind: ExampleKind { .labeledText }

  /// Creates a labelled text from the text, labels and identifier of `row`.
  public init(_ row: borrowing DataRow) {
    self.init(text: row.text, labels: row.labels, id: row.id, template: row.template)
    group = row.group
  }

  /// The labelled text as a row.
  public var row: DataRow {
    var row = DataRow(text: text, labels: labels, id: id)
    row.template = template
    row.group = group
    return row
  }

  /// The text.
  public var plainText: String { text }

  /// The labels.
  public var answers: [String] { labels }
}
