import Glossa

/// Reads a format in which each line is a record with named fields, such as JSON Lines.
final class RecordLinesReader: RowReader {
  /// Gives an empty row the fields of one line.
  typealias Parse = (Bytes, inout DataRow) -> Void

  private(set) var detection: Detection
  private let source: TextSource
  private let parse: Parse
  /// What starts a line that is a comment, if anything does.
  private let commentMark: UInt8?
  private var columns: ColumnReader
  private var firstBatch: [DataRow]?

  /// - Parameter isTable: Whether every record has the same fields.
  init(
    _ source: TextSource, format: NamedFormat, details: [String], isTable: Bool = false,
    commentMark: UInt8? = nil,
    context: ReadingContext, parse: @escaping Parse
  ) throws {
    self.source = source
    self.parse = parse
    self.commentMark = commentMark
    var rows: [DataRow] = []
    while rows.isEmpty, let lines = try Self.nextLines(of: source, commentMark: commentMark) {
      rows = source.buffer.withUnsafeBufferPointer { bytes in
        lines.mapInParallel { line in
          var row = DataRow(text: "", location: source.location(of: line))
          parse(bytes.part(line.range), &row)
          return row
        }
      }
    }
    if !context.options.skipsBadRows, let error = rows.first?.error { throw error.suggestingSkip }
    let hasMore = !source.isComplete || !source.unread.isEmpty
    columns = try ColumnReader(
      firstRows: rows, file: source.name, isTable: isTable, mayGainKeys: hasMore && !isTable, context: context
    )
    columns.fill(firstRows: &rows)
    firstBatch = rows
    detection = columns.mapping.detection(
      format: format, details: details + (source.encodingTitle.map { [$0] } ?? []))
  }

  func nextBatch() throws -> [DataRow]? {
    if let rows = firstBatch.take() { return rows }
    let revision = columns.revision
    defer {
      if columns.revision != revision {
        detection = columns.mapping.detection(format: detection.format, details: detection.details)
      }
    }
    guard let lines = try Self.nextLines(of: source, commentMark: commentMark) else {
      try columns.finish()
      return nil
    }
    let parse = parse
    return try source.buffer.withUnsafeBufferPointer { bytes in
      try columns.rows(from: lines) { line, row in
        row.location.line = line.number
        parse(bytes.part(line.range), &row)
      }
    }
  }

  private static func nextLines(of source: TextSource, commentMark: UInt8?) throws -> [TextSource.Line]? {
    try source.nextLines()?.filter {
      !source.isBlank($0) && source.buffer[$0.range.lowerBound] != commentMark
    }
  }
}
