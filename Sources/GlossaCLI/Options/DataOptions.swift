import GlossaImporters
import GlossaWorkflows

/// The options of every command that reads data. Each overrules one guess.
struct DataOptions {
  @Option("--format", "F", help: "The data's format, if it should not be detected.")
  var format: NamedFormat? = nil
  @Option("--encoding", "E", help: "The text encoding, such as utf-8, utf-16, windows-1252 or shift_jis.")
  var encoding: String? = nil
  @Option("--markup", "M", help: "Whether HTML tags and entities are markup or text.")
  var markupChoice: MarkupChoice = .auto
  @Option("--text-column", "C", help: "The text's column, by name or number. Several are joined.")
  var textColumns: [String] = []
  @Option("--label-column", "C", help: "The label's column.") var labelColumn: String? = nil
  @Option("--token-column", "C", help: "The tokens' column.") var tokenColumn: String? = nil
  @Option("--tag-column", "C", help: "The column of tags or spans. CoNLL-U has upos, xpos and lemma.")
  var tagColumn: String? = nil
  @Option("--id-column", "C", help: "The column that identifies a row.") var idColumn: String? = nil
  @Option(
    "--group-column", "C",
    help: "The column, such as a customer's id, whose rows stay in one part of any split.")
  var groupColumn: String? = nil
  @Option("--labels", "LIST", help: "Keep only these labels, separated by commas.") var labels: [String] = []
  @Option("--exclude-label", "L", help: "Leave a label out.") var excludedLabels: [String] = []
  @Option("--map-label", "OLD=NEW", help: "Rename or merge labels, as in 1,2=negative.")
  var labelMap: [Assignment<String>] = []
  @Option("--label-separator", "CHAR", help: "What stands between several labels in one cell.")
  var labelSeparator: Separator? = nil
  @Flag("--exact-labels", help: "Keep apart labels that differ only in letter case or outer spaces.")
  var keepsLabelsExact
  @Option("--delimiter", "CHAR", help: "What stands between a table's cells, such as ';' or tab.")
  var delimiter: Separator? = nil
  @Option("--quote", "Q", help: "What stands around a table's cells.")
  var quoting: ReadingOptions.Quoting? = nil
  @Option("--header", "YES|NO", help: "Whether a table's first row names its columns.")
  var header: YesOrNo? = nil
  @Option(
    "--sheet", "NAME", help: "A workbook's sheet, by name or number, or the JSON key that holds the rows.")
  var sheet: String? = nil
  @Option("--locale", "TAG", help: "The locale to read of an assistant's export, such as en-US.")
  var locale: String? = nil
  @Option("--fillings", "N", help: "Make up to N texts of each {slot} template.", limits: 1...1000)
  var fillingCount: Int? = nil
  @Option("--offsets", "UNIT", help: "What the offsets of spans count.")
  var offsetUnit: ReadingOptions.OffsetUnit? = nil
  @Option("--span-end", "END", help: "What the second number of a span is.")
  var spanEnd: ReadingOptions.SpanEnd? = nil
  @Flag("--skip-bad-rows", help: "Count damaged rows and go on, rather than stop at the first.")
  var skipsBadRows

  /// The options that no flag has changed.
  static var defaults: ReadingOptions {
    var options = ReadingOptions()
    options.addImporters()
    return options
  }

  /// The markup that `--markup` names, or nil if it is to be detected.
  var markup: Markup? { markupChoice.markup }

  var reading: ReadingOptions {
    var options = Self.defaults
    options.namedFormat = format
    options.encoding = encoding
    options.textColumns = textColumns
    options.labelColumn = labelColumn
    options.tokenColumn = tokenColumn
    options.tagColumn = tagColumn
    options.idColumn = idColumn
    options.groupColumn = groupColumn
    options.includedLabels = labels.flatMap(Self.items)
    options.excludedLabels = excludedLabels
    for mapping in labelMap {
      for old in Self.items(in: mapping.key) { options.labelMap[old] = mapping.value }
    }
    options.labelSeparator = labelSeparator?.character
    options.keepsLabelsExact = keepsLabelsExact
    options.delimiter = delimiter?.character
    options.quoting = quoting
    options.hasHeader = header.map { $0 == .yes }
    options.sheet = sheet
    options.locale = locale
    options.fillingCount = fillingCount
    options.offsetUnit = offsetUnit
    options.spanEnd = spanEnd
    options.skipsBadRows = skipsBadRows
    return options
  }

  private static func items(in list: String) -> [String] { list.split(separator: ",").map(String.init) }
}

enum YesOrNo: String, CaseIterable, SettingValue { case yes, no }

extension NamedFormat: SettingValue {
  package init?(spelled text: String) {
    guard let format = DataOptions.defaults.knownFormats.first(where: { $0.name == text }) else {
      return nil
    }
    self = format
  }

  package static var choices: [String] { DataOptions.defaults.knownFormats.map(\.name) }
}
