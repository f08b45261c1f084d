import Glossa

/// One row of data in whatever format, with whichever of these parts it has.
public struct DataRow: Sendable {
  /// The text. It is empty where the row has none, and the tokens joined by spaces where it has only those.
  public var text: String

  /// The labels of the whole text.
  public var labels: [String]

  /// The row's identifier, if it has one.
  public var id: String?

  /// The tokens, where the file gives them or where spans were turned into tags.
  public var tokens: [String]?

  /// One tag for each token.
  public var tags: [String]?

  /// One lemma for each token.
  public var lemmas: [String]?

  /// Where each token stands in ``text``, in UTF-8 offsets, where the file tells.
  public var tokenRanges: [Range<Int>]?

  /// The spans marked in ``text``, in order and without overlaps, where the file marks spans.
  public var spans: [MarkedSpan]?

  /// The template that the text was filled from, if any.
  public var template: String?

  /// The value in ``ReadingOptions/groupColumn``, if the row has one.
  public var group: String?

  /// Where the row stands.
  public var location: RowLocation

  /// The row as the file has it.
  package var fields: [JSONValue.Member] = []

  /// Spans whose offsets count a unit that is not known yet. The stream turns them into ``spans``.
  var offsetSpans: [OffsetSpan]?

  /// What was changed or is in doubt. The stream moves these into its warnings.
  var notes: [Note] = []

  /// Why the file itself says that the row is no example, as a rejected annotation does.
  var omission: Concern?

  /// Whether an annotator answered "no" to the row's label.
  var isRejected = false

  /// What an annotator chose for each question, where the tool tells its questions apart.
  var choices: [JSONValue.Member] = []

  /// A `GlossaError`, boxed to keep the many sound rows small.
  private var damage: (any Error)?

  /// Creates a row.
  public init(
    text: String, labels: [String] = [], id: String? = nil, location: RowLocation = RowLocation(file: "")
  ) {
    self.text = text
    self.labels = labels
    self.id = id
    self.location = location
  }

  /// Creates the stand-in for a row that cannot be read.
  init(damagedAt location: RowLocation, _ problem: String, remedy: Message) {
    self.init(text: "", location: location)
    markDamaged(problem, remedy: remedy)
  }

  /// Why the row cannot be read. Such a row is seen only under ``ReadingOptions/skipsBadRows``.
  public var error: GlossaError? { damage.flatMap { $0 as? GlossaError } }

  /// All of the row's original columns, in order. Lists and objects are written as JSON.
  public var columns: [(name: String, value: String)] { fields.map { ($0.key, $0.value.cellText) } }

  /// The value in the column called `name`, in any letter case, or `nil` if the row has no such column.
  public subscript(column name: String) -> String? { Column(name: name).value(in: fields)?.cellText }

  var isDamaged: Bool { damage != nil }

  mutating func markDamaged(_ problem: String, remedy: Message) {
    damage = location.error(problem, remedy: remedy)
  }

  mutating func note(_ concern: Concern, _ detail: String? = nil) {
    notes.append(Note(concern: concern, detail: detail))
  }
}

extension DataRow {
  /// Makes this the row of a sentence that has no text but its tokens.
  mutating func setSentence(tokens: [String], tags: [String]?) {
    text = tokens.joined(separator: " ")
    fields = [.init("text", .string(text))]
    self.tokens = tokens
    self.tags = tags
  }

  /// Trims the tags, and marks the row as damaged unless each token has one.
  mutating func checkTags() {
    guard let tokens, let given = tags, !isDamaged else { return }
    var start: String { tokens.prefix(8).joined(separator: " ").quoted() }
    if given.count != tokens.count {
      markDamaged(
        "the sentence \(start) has \(tokens.count.counted("token")) but \(given.count.counted("tag"))",
        remedy: "Give each token one tag.")
    } else if let bare = given.firstIndex(where: \.isBlank) {
      markDamaged(
        "the token \(tokens[bare].quoted()) of \(start) has an empty tag", remedy: "Give it a tag, such as O."
      )
    } else {
      tags = given.map(\.trimmed)
    }
  }
}
