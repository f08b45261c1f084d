import Glossa

/// The columns that some rows need in JSON or in a table, and how each is filled.
struct RecordLayout {
  private(set) var columns: [(name: String, value: (DataRow) throws -> JSONValue)] = []

  init(_ rows: [DataRow], writer: DataWriter) {
    func add(_ name: String, if isNeeded: Bool = true, _ value: @escaping (DataRow) throws -> JSONValue) {
      if isNeeded { columns.append((name, value)) }
    }
    func list(_ values: [String]?) -> JSONValue { values.map(JSONValue.init) ?? .null }
    let isTable = writer.format == .csv || writer.format == .tsv
    let scheme = rows.tagScheme
    let hasSpans = rows.contains { $0.spans != nil }
    // Tokens that were only made from spans would be in the way of a person who corrects the spans.
    let isInline = isTable && (writer.marksSpansInline || hasSpans && rows.contains { $0.tags != nil })
    let hasTokens = !isInline && rows.contains { $0.tokens != nil }
    let hasText =
      !hasTokens || rows.contains { $0.tokens?.joined(separator: " ") != $0.text || $0.tokenRanges != nil }
    let isMultiLabel = rows.contains { $0.labels.count > 1 }

    add("id", if: rows.contains { $0.id != nil }) { JSONValue($0.id) }
    add("text", if: hasText) { .string(isInline ? try $0.inlineText(scheme: scheme) : $0.text) }
    add("tokens", if: hasTokens) { list($0.tokens) }
    // Create ML calls a word tagger's tags its labels.
    add(
      writer.format == .json && !isMultiLabel ? "labels" : "tags",
      if: hasTokens && rows.contains { $0.tags != nil }
    ) { list($0.tags) }
    add("lemmas", if: hasTokens && rows.contains { $0.lemmas != nil }) { list($0.lemmas) }
    add("spans", if: hasSpans && !isInline && !(hasTokens && writer.format == .json), Self.spans)
    add(isMultiLabel ? "labels" : "label", if: rows.contains { !$0.labels.isEmpty }) { row in
      let single = JSONValue(row.labels.first)
      // A label that reads as a list is kept whole by being put in one.
      return isMultiLabel || single.list != nil ? list(row.labels) : single
    }
    add(ColumnMapping.templateColumn, if: rows.contains { $0.template != nil }) { JSONValue($0.template) }
    let isGroupNameTaken = columns.contains { Column(name: $0.name).matches(writer.groupColumn) }
    add(isGroupNameTaken ? "group" : writer.groupColumn, if: rows.contains { $0.group != nil }) {
      JSONValue($0.group)
    }
    let taken = columns.map { Column(name: $0.name) }
    for name in writer.keptColumns where !taken.contains(where: { $0.matches(name) }) {
      add(name) { Column(name: name).value(in: $0.fields) ?? .null }
    }
  }

  /// The row's spans, with offsets in code points.
  private static func spans(of row: DataRow) -> JSONValue {
    var (bytes, points) = (UTF8Offsets(in: row.text), CodePointOffsets(in: row.text))
    return .array(
      (row.spans ?? []).filter { $0.range.lowerBound >= 0 && $0.range.upperBound <= row.text.utf8.count }.map
      { span in
        let offsets = points.range(bytes.range(span.range))
        let text = row.text.withBytes { $0.string(span.range) }
        return [
          "start": JSONValue(offsets.lowerBound), "end": JSONValue(offsets.upperBound),
          "label": .string(span.label), "text": .string(text),
        ]
      })
  }
}

/// JSON Lines, or an array with one object a line.
struct JSONRowEncoder: RowEncoder {
  private let layout: RecordLayout
  private let isArray: Bool

  init(_ layout: RecordLayout, isArray: Bool) {
    self.layout = layout
    self.isArray = isArray
  }

  var opening: [UInt8] { isArray ? Array("[".utf8) : [] }
  var closing: [UInt8] { isArray ? Array("\n]\n".utf8) : [] }

  func append(_ row: DataRow, isFirst: Bool, to output: inout [UInt8]) throws {
    if isArray { output += (isFirst ? "\n  " : ",\n  ").utf8 }
    try JSONValue.object(layout.columns.map { .init($0.name, try $0.value(row)) }).write(to: &output)
    if !isArray { output.append(.lineFeed) }
  }
}

/// CSV or TSV with a header. A cell holds a list as JSON.
struct TableRowEncoder: RowEncoder {
  private let layout: RecordLayout
  private let writer: CSVWriter

  init(_ layout: RecordLayout, writer: CSVWriter) {
    self.layout = layout
    self.writer = writer
  }

  var opening: [UInt8] { Array(writer.line(layout.columns.map(\.name)).utf8) }

  func append(_ row: DataRow, isFirst: Bool, to output: inout [UInt8]) throws {
    writer.append(try layout.columns.map { try $0.value(row).cellText }, to: &output)
  }
}
