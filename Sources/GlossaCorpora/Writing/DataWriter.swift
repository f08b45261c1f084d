import Glossa

/// Writes rows in one of the formats that Glossa reads.
///
/// ```swift
/// let warnings = try DataWriter(format: .csv).write(corpus.map(\.row), to: url)
/// ```
public struct DataWriter: Sendable {
  /// The formats that can be written. `json` is Create ML's array of objects.
  public static let formats: [DataFormat] = [
    .jsonLines, .json, .csv, .tsv, .fastText, .conll, .inline, .lines, .folders,
  ]

  /// The format to write.
  public var format: DataFormat

  /// Whether a table marks spans inline, for people to correct, even where the rows have tokens.
  public var marksSpansInline = false

  /// The original columns to carry over, in the formats that have columns.
  public var keptColumns: [String] = []

  /// The name of the column for the rows' groups, where they have any.
  public var groupColumn = "group"

  /// With `.html`, a text without tokens or spans is written without its tags, and with its references decoded.
  public var markup = Markup.plain

  /// Creates a writer for `format`.
  public init(format: DataFormat) { self.format = format }

  /// Writes a file, or labelled folders. What stood at `url` stays untouched if writing fails.
  ///
  /// - Returns: Warnings about whatever the format could not hold.
  @discardableResult
  public func write(_ rows: [DataRow], to url: URL) throws -> [DataWarning] {
    try write(together: [(rows, url.givenPath)])
  }

  /// Writes several files, or several sets of labelled folders: all of them or none.
  package func write(together outputs: [(rows: [DataRow], path: String)]) throws -> [DataWarning] {
    var warnings: [DataWarning] = []
    guard format != .folders else {
      let log = WarningLog()
      try FolderWriter.write(outputs.map { (prepared($0.rows, log: log), $0.path) }, log: log)
      return log.warnings
    }
    let files = try outputs.map { rows, path in
      let file = try AtomicFile(path: path)
      warnings += try write(rows) { try file.append($0) }
      return file
    }
    try AtomicFile.commit(together: files)
    return warnings
  }

  /// Hands the bytes of a file to `sink`, block by block.
  ///
  /// - Returns: Warnings about whatever the format could not hold.
  @discardableResult
  public func write(_ rows: [DataRow], to sink: ([UInt8]) throws -> Void) throws -> [DataWarning] {
    let log = WarningLog()
    let rows = prepared(rows, log: log)
    let encoder = try encoder(for: rows, log: log)
    var output = encoder.opening
    for (index, row) in rows.enumerated() {
      try encoder.append(row, isFirst: index == 0, to: &output)
      guard output.count >= FileSource.blockSize else { continue }
      try Task.checkCancellation()
      try sink(output)
      output.removeAll(keepingCapacity: true)
    }
    try sink(output + encoder.closing)
    return log.warnings
  }

  private func prepared(_ rows: [DataRow], log: WarningLog) -> [DataRow] {
    var rows = rows
    if format == .conll { rows.tagSpans(noting: log) }
    guard markup == .html else { return rows }
    rows.updateInParallel { row in
      var html = HTMLText()
      if row.tokens == nil, row.spans == nil, row.text.withBytes({ html.read($0) }) {
        row.text = html.bytes.text.trimmed
      }
    }
    return rows
  }

  private func encoder(for rows: [DataRow], log: WarningLog) throws -> any RowEncoder {
    let hasLabels = rows.contains { !$0.labels.isEmpty }
    let hasSpans = rows.contains { $0.tags != nil || $0.spans != nil }
    let needsSpans = format == .conll || format == .inline || marksSpansInline
    guard rows.isEmpty || (format == .fastText ? hasLabels : !needsSpans || hasSpans) else {
      throw GlossaError(
        "there are no \(needsSpans ? "tags or spans" : "labels") to write as \(format.title)",
        remedy: "Choose another format, such as jsonl or csv.", file: rows.first?.location.file)
    }
    if hasLabels, [.conll, .inline, .lines].contains(format) {
      log.add("lost_labels", "the format \(format.rawValue) cannot hold the texts' labels")
    }
    if hasSpans, [.fastText, .lines].contains(format) {
      log.add("lost_spans", "the format \(format.rawValue) cannot hold tags or spans")
    }
    if [.fastText, .conll, .inline, .lines].contains(format), rows.contains(where: { $0.group != nil }) {
      log.add("lost_groups", "the format \(format.rawValue) cannot hold the rows' groups")
    }
    switch format {
    case .jsonLines, .json: return JSONRowEncoder(RecordLayout(rows, writer: self), isArray: format == .json)
    case .csv, .tsv:
      return TableRowEncoder(RecordLayout(rows, writer: self), writer: CSVWriter(usesTabs: format == .tsv))
    case .fastText: return try FastTextEncoder(rows, log: log)
    case .conll: return CoNLLEncoder(log: log)
    case .inline, .lines: return LineEncoder(scheme: format == .inline ? rows.tagScheme : nil, log: log)
    default:
      throw GlossaError(
        "\(format.title) cannot be written" + (format == .folders ? " to a stream" : ""),
        remedy: "Choose \(Self.formats.filter { $0 != format }.map(\.rawValue).listed(conjunction: "or")).",
        kind: .option)
    }
  }
}

/// Turns rows into the bytes of one format.
protocol RowEncoder {
  var opening: [UInt8] { get }
  var closing: [UInt8] { get }
  func append(_ row: DataRow, isFirst: Bool, to output: inout [UInt8]) throws
}

extension RowEncoder {
  var opening: [UInt8] { [] }
  var closing: [UInt8] { [] }
}
