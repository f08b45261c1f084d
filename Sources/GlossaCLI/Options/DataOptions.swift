import Glossa
import GlossaCorpora

/// The options of every command that reads data. Each overrules one guess.
struct DataOptions {
  @Option("--format", "F", help: "The data's format, if it should not be detected.")
  var format: DataFormat? = nil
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
  @Option("--header", "YES|NO", help: "Whether a table's first row names its columns.") var header: Answer? =
    nil
  @Option(
    "--sheet", "NAME", help: "A workbook's sheet, by name or number, or the JSON key that holds the rows.")
  var sheet: String? = nil
  @Option("--locale", "TAG", help: "The locale to read of an assistant's export, such as en-US.")
  var locale: String? = nil
  @Option("--fillings", "N", help: "Make up to N texts of each {slot} template.", limits: 1...1000)
  var fillingCount: Int? = nil
  @Option("--offsets", "UNIT", help: "What the offsets of spans count.")
  var offsetUnit: ReadingOptions.OffsetUnit? = nil
  @Flag("--skip-bad-rows", help: "Count damaged rows and go on, rather than stop at the first.")
  var skipsBadRows

  /// The markup that `--markup` names, or nil if it is to be detected.
  var markup: Markup? { Markup(named: markupChoice.rawValue) }

  var reading: ReadingOptions {
    var options = ReadingOptions()
    (options.format, options.encoding, options.sheet, options.locale) = (format, encoding, sheet, locale)
    (options.textColumns, options.labelColumn, options.idColumn) = (textColumns, labelColumn, idColumn)
    (options.tokenColumn, options.tagColumn) = (tokenColumn, tagColumn)
    (options.delimiter, options.quoting) = (delimiter?.character, quoting)
    (options.offsetUnit, options.fillingCount) = (offsetUnit, fillingCount)
    (options.keepsLabelsExact, options.skipsBadRows) = (keepsLabelsExact, skipsBadRows)
    options.hasHeader = header.map { $0 == .yes }
    options.labelSeparator = labelSeparator?.character
    options.includedLabels = labels.flatMap(Self.items)
    options.excludedLabels = excludedLabels
    for mapping in labelMap {
      for old in Self.items(in: mapping.key) { options.labelMap[old] = mapping.value }
    }
    return options
  }

  /// The options for data to measure or run a model on: the test part, if the data is split, with the
  /// model's own text columns and spellings of labels.
  func reading(textColumns: [String], labels: [String]) -> ReadingOptions {
    var options = reading
    (options.part, options.preferredTextColumns, options.knownLabels) = (.test, textColumns, labels)
    return options
  }

  /// Reads training data with the parts that it comes with, and says what was found and what is amiss.
  func splits<Example>(
    _ paths: [String], parts: [ReadingOptions.Part] = [.validation, .test], console: Console
  ) throws -> CorpusSplits<Example> {
    let splits = try CorpusSplits<Example>(
      contentsOf: paths.map(URL.init(data:)), options: reading, parts: parts)
    for corpus in [splits.training, splits.validation, splits.test] {
      if let corpus { console.report(corpus.summary, warnings: corpus.warnings) }
    }
    return splits
  }

  /// Reads the data of `--test` or `--validation` that goes with `training`, and says what was found.
  func corpus<Example>(
    _ path: String, part: ReadingOptions.Part, matching training: Corpus<Example>, console: Console
  ) throws -> Corpus<Example> {
    var options = reading.matching(training)
    options.part = part
    return try Corpus(reading: [path], options: options, console: console)
  }

  private static func items(in list: String) -> [String] { list.split(separator: ",").map(String.init) }
}

extension Corpus {
  /// Reads data, and says what was found.
  init(reading paths: [String], options: ReadingOptions, console: Console) throws {
    try self.init(contentsOf: paths.map(URL.init(data:)), options: options)
    console.report(summary, warnings: warnings)
  }
}

extension ExampleStream {
  /// Says what was detected, hands over each batch, and then prints the warnings.
  func forEachBatch(console: Console, _ body: (Corpus<Example>) throws -> Void) throws {
    console.report(summary)
    while let batch = try nextBatch() {
      try body(batch)
      try console.reportReading(fractionRead)
    }
    console.warn(warnings)
  }
}

extension Console {
  /// Shows on a terminal how far a stream has come, unless it is done or cannot tell.
  func reportReading(_ fraction: Double?) throws {
    if let fraction, fraction < 1 {
      try monitor.report("Going through the rows", Int(fraction * 1000), of: 1000)
    }
  }

  /// Says what some data was read as.
  func report(_ summary: String, warnings: [DataWarning] = []) {
    note("Read \(summary)")
    warn(warnings)
  }

  /// Prints the problems of training data that matter, and throws if no classifier could learn from it.
  func audit<Example>(_ training: Corpus<Example>, test: Corpus<Example>?) throws {
    try (training as? Corpus<LabeledText>)?.checkTrainable()
    if !isQuiet { warn(CorpusAudit(training, test: test).seriousProblems) }
  }

  func warn(_ warnings: [DataWarning]) {
    for warning in warnings {
      warn(warning.wording.withFlags)
      for place in warning.places(limit: 3) { note("  \(place.withFlags)") }
    }
  }
}

extension URL {
  /// A path on the command line, where `-` is standard input.
  init(data path: String) { self = path == "-" ? .standardInputData : URL(filePath: path) }
}

enum MarkupChoice: String, CaseIterable, ArgumentValue { case auto, html, none }
enum Answer: String, CaseIterable, ArgumentValue { case yes, no }

/// One character, or the name of one that is awkward to type.
struct Separator: ArgumentValue {
  let character: Character

  init?(argument: String) {
    let names: [String: Character] = [
      "tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "bar": "|", "space": " ",
    ]
    guard let character = names[argument] ?? (argument.count == 1 ? argument.first : nil) else { return nil }
    self.character = character
  }

  static var expectation: String { "one character, or tab, comma, semicolon, bar or space" }
}

extension DataFormat: ArgumentValue {}
extension ReadingOptions.Quoting: ArgumentValue {}
extension ReadingOptions.OffsetUnit: ArgumentValue {}
