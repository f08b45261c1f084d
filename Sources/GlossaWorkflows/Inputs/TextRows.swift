/// The rows of an open ``TextInput``, which report their progress and, after the last, their warnings.
final class TextRows {
  let input: TextInput
  let context: WorkflowContext
  /// Whether to warn of a line that is a JSON object, since lines are taken as they are.
  var watchesForJSON = false
  /// Opens the same rows once more, if they can be read twice.
  var reopen: (() throws -> RowStream)?

  private let stream: RowStream
  private var pace = BatchPace()
  /// The rows that were read and not yet handed on, and how much of the input was read before and after them.
  private var waiting: ArraySlice<DataRow> = []
  private var fractions: (before: Double?, after: Double?)
  private var hasEnded = false

  init(_ stream: RowStream, of input: TextInput, in context: WorkflowContext) {
    self.stream = stream
    self.input = input
    self.context = context
  }

  /// The names of the columns, as far as the first rows tell.
  var columns: [String] { stream.columns }

  /// Whether every row has the same columns. In JSON, any row may bring a new key.
  var hasFixedColumns: Bool { stream.format != .json && stream.format != .jsonLines }

  /// The names of the columns of all the rows, unless they come from a pipe. In JSON that takes a first pass.
  func allColumns() throws -> [String] {
    guard !hasFixedColumns, let again = try? reopen?() else { return columns }
    var names = columns
    var known = Set(names)
    // The pass that answers the rows will report a damaged one.
    while let rows = try? again.nextBatch() {
      try context.monitor.checkCancellation()
      for field in rows.lazy.flatMap(\.fields) where known.insert(field.key).inserted {
        names.append(field.key)
      }
    }
    return names
  }

  /// The next rows, of which there is at least one, or `nil` at the end.
  func nextBatch() throws -> [DataRow]? {
    guard !hasEnded else { return nil }
    if pace.hasStarted { try context.reportReading(fractionAnswered) }
    if waiting.isEmpty {
      fractions.before = fractions.after
      guard let rows = try read() else { return nil }
      waiting = rows[...]
      fractions.after = stream.fractionRead
    }
    // The first rows of a pipe decide a table's columns, so there they stay together.
    let count = pace.nextCount()
    let rows = input.isInMemory || reopen != nil ? waiting.prefix(count) : waiting
    waiting = waiting.dropFirst(rows.count)
    return Array(rows)
  }

  private var fractionAnswered: Double? {
    guard let after = fractions.after else { return nil }
    let before = fractions.before ?? 0
    return before + (after - before) * Double(waiting.startIndex) / Double(max(1, waiting.endIndex))
  }

  private func read() throws -> [DataRow]? {
    guard let rows = try stream.nextBatch() else {
      hasEnded = true
      context.warn(stream.warnings)
      return nil
    }
    if watchesForJSON, let row = rows.first(where: Self.isJSONObject) {
      watchesForJSON = false
      context.warn(
        "json_as_text",
        "\(row.location): this line is JSON, but is taken as a text, braces and all; to read JSON Lines, pass \(setting: "input", "-")"
      )
    }
    return rows
  }

  private static func isJSONObject(_ row: DataRow) -> Bool {
    row.text.utf8.first == UInt8(ascii: "{") && (try? JSONValue(parsing: row.text)) != nil
  }
}

extension DataRow {
  /// Whether the text is so long that its answer should not be held in memory whole.
  var isLong: Bool { text.utf8.count > 1 << 18 }

  /// The row cut as its file cuts it, if it comes with tokens.
  var givenSegments: SegmentedText? {
    guard let tokens else { return nil }
    return tokenRanges.flatMap { SegmentedText(text, tokens: tokens, at: $0) }
      ?? SegmentedText(tokens: tokens)
  }
}
