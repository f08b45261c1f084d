/// What to assume about data, where the readers should not guess. Every `nil` or empty option is detected.
///
/// A column is named in any letter case, or by its position counted from 1. A nested JSON key is named
/// by its path, as in `meta.section`.
public struct ReadingOptions: Sendable {
  /// The character around a table's cells.
  public enum Quoting: String, CaseIterable, Sendable {
    case double, single, none
  }

  /// What the offsets of spans count.
  public enum OffsetUnit: String, CaseIterable, Sendable {
    case codePoints = "code-points"
    case utf16 = "utf-16"
    case utf8 = "utf-8"
  }

  /// What the second number of a span is.
  public enum SpanEnd: String, CaseIterable, Sendable {
    /// The position just past the span.
    case exclusive
    /// The last position in the span.
    case inclusive
    /// The span's length.
    case length
  }

  /// A part of a corpus that comes already split.
  public enum Part: String, CaseIterable, Sendable {
    case training = "train"
    case validation = "dev"
    case test
  }

  /// The format, if it is one of ``DataFormat``. This is a view of ``namedFormat``.
  public var format: DataFormat? {
    get { namedFormat?.dataFormat }
    set { namedFormat = newValue.map { NamedFormat($0) } }
  }

  /// The format, which may be any of ``knownFormats``.
  public var namedFormat: NamedFormat?

  /// The formats that other libraries bring. They are tried before the built-in ones.
  package var importedFormats: [any FormatDefinition] = []

  /// The text encoding: `utf-8`, `utf-16`, `windows-1252`, or any name that the system's iconv knows.
  public var encoding: String?

  /// The part to read of a folder or archive that holds its own split.
  public var part = Part.training

  /// The columns that hold the text. Several are joined with a line break between them.
  public var textColumns: [String] = []

  /// The text columns to use if the data has them and ``textColumns`` is empty, such as a model's own.
  public var preferredTextColumns: [String] = []

  /// The column that holds the label, or several columns of 0 and 1, one for each label, as in `spam,rude`.
  public var labelColumn: String?

  /// The column that holds a sentence's tokens.
  public var tokenColumn: String?

  /// The column that holds a sentence's tags or a text's spans. CoNLL-U has `upos`, `xpos`, `lemma` and more.
  public var tagColumn: String?

  /// The column that identifies a row.
  public var idColumn: String?

  /// The column that says which rows belong together, such as a customer's or a thread's id.
  public var groupColumn: String?

  /// Whether it is an error if the data lacks ``groupColumn``. Test data may well lack it.
  package var requiresGroupColumn = true

  /// The ASCII character between a table's cells.
  public var delimiter: Character?

  /// The character around a table's cells.
  public var quoting: Quoting?

  /// Whether a table's first row names its columns.
  public var hasHeader: Bool?

  /// A workbook's sheet, by name or by position counted from 1.
  public var sheet: String?

  /// The locale to read of an assistant's export, such as `en` or `en-US`. By default all are read.
  public var locale: String?

  /// What the offsets of spans count.
  public var offsetUnit: OffsetUnit?

  /// What the second number of a span is. With this set, positions are counted from 0.
  public var spanEnd: SpanEnd?

  /// How many texts to make of each `{slot}` template, at most. By default 1 for a classifier, 10 for a tagger.
  public var fillingCount: Int?

  /// The character between several labels in one cell. By default a cell is one label, unless the
  /// labels on both sides of a mark plainly stand by themselves in other cells.
  public var labelSeparator: Character?

  /// New names for labels, and for the labels of spans. Labels that are given one name are merged.
  public var labelMap: [String: String] = [:]

  /// The only labels to keep, named as they are after ``labelMap``. By default all are kept.
  public var includedLabels: [String] = []

  /// The labels to leave out, named as they are before or after ``labelMap``.
  public var excludedLabels: [String] = []

  /// The spellings to prefer when labels are merged, such as a model's own.
  public var knownLabels: [String] = []

  /// The column to take labels from if the data has it and none is named, such as the one that a model learned.
  package var preferredLabelColumn: String?

  /// Whether the labels are numbers, such as ratings or prices, which need not recur.
  package var labelsAreNumbers = false

  /// Whether labels that differ only in letter case or outer spaces stay apart, and a cell is never taken
  /// for labels that a mark has joined.
  public var keepsLabelsExact = false

  /// Whether a damaged row is counted and passed over, rather than thrown.
  public var skipsBadRows = false

  /// What parses YAML. `GlossaImporters` has one.
  package var yamlParser: YAMLNode.Parser?

  /// Creates options that leave everything to be detected.
  public init() {}
}

extension ReadingOptions {
  /// Every column that these options name.
  var namedColumns: [String] {
    textColumns + [labelColumn, tokenColumn, tagColumn, idColumn, groupColumn].compactMap { $0 }
  }
}
