import Glossa

/// How a text file writes a table.
struct TableDialect {
  /// A byte that valid UTF-8 never holds, for a table of one column or one without quotes.
  static let nothing: UInt8 = 0xFF

  var delimiter: UInt8
  var quote = UInt8.doubleQuote
  /// Whether a quote inside a cell is written `\"` rather than `""`.
  var usesBackslash = false
  /// Whether spaces stand around the cells, as in `text, label`.
  var isPadded = false
}

/// Finds the cells of delimited text, and forgives what typists do: spaces outside quotes, and quotes
/// inside a cell that nobody doubled.
struct TableScanner {
  struct Cell {
    let range: Range<Int>
    var isQuoted = false
    var hasEscapes = false
    /// Whether a space stands between the delimiter and the cell.
    var isPadded = false
  }

  struct Row {
    /// The row's positions in `cells`.
    let cells: Range<Int>
    let line: Int
    let lineCount: Int
    let flaw: Flaw?
  }

  enum Flaw { case unclosedQuote, tooManyCells, tooLong, unplacedCells }

  private enum Ending {
    case closed(Cell, next: Int, lineEnds: Int, isClean: Bool)
    /// The opening quote is just part of the text.
    case literal
    case unclosed
    /// The bytes end before it can be told.
    case unknown
  }

  private let dialect: TableDialect
  private let isComplete: Bool
  private(set) var cells: [Cell] = []
  private(set) var rows: [Row] = []
  /// Where the first row starts that was not scanned, and its line.
  private(set) var position: Int
  private(set) var line: Int
  /// How many cells start with a quote, but are not quoted by the rules.
  private(set) var malformedCount = 0

  /// Scans whole rows from the start of the source's window, without reading past them.
  init(_ source: TextSource, dialect: TableDialect, rowLimit: Int = Limits.batchSize) {
    self.dialect = dialect
    isComplete = source.isComplete
    (position, line) = (source.position, source.line)
    source.buffer.withUnsafeBufferPointer { bytes in
      while position < bytes.count, rows.count < rowLimit, scanRow(bytes) {}
    }
  }

  /// The text of each of the row's cells.
  func texts(of row: Row, in bytes: Bytes) -> [String] {
    cells[row.cells].map { $0.hasEscapes ? unescaped(bytes.part($0.range)) : bytes.string($0.range) }
  }

  private mutating func scanRow(_ bytes: Bytes) -> Bool {
    let firstCell = cells.count
    var (start, lineCount, flaw) = (position, 1, Flaw?.none)
    while true {
      var opening = start
      while opening < bytes.count, bytes[opening] == .space { opening += 1 }
      let isQuoted = opening < bytes.count && bytes[opening] == dialect.quote
      var end = bytes.count
      switch isQuoted ? ending(ofQuoteAt: opening, in: bytes) : .literal {
      case .closed(var cell, let next, let lineEnds, let isClean):
        cell.isPadded = opening > start
        cells.append(cell)
        (end, lineCount) = (next, lineCount + lineEnds)
        if !isClean { malformedCount += 1 }
      case .literal:
        end = bytes.position(ofLineEndOr: dialect.delimiter, from: opening)
        cells.append(Cell(range: start..<end, isPadded: opening > start))
        if isQuoted { malformedCount += 1 }
      case .unclosed:
        (end, flaw) = (bytes.lineEnd(from: opening), .unclosedQuote)
        malformedCount += 1
      case .unknown: break
      }
      if cells.count - firstCell > Limits.columnCount {
        (end, flaw) = (bytes.lineEnd(from: end), .tooManyCells)
      }
      // A CR at the window's edge may be half of a CRLF.
      guard isComplete || end + 1 < bytes.count else {
        cells.removeLast(cells.count - firstCell)
        return false
      }
      start = end + 1
      guard end == bytes.count || bytes[end].isLineEnd else { continue }
      if end - position > Limits.rowSize { flaw = .tooLong }
      rows.append(Row(cells: firstCell..<cells.count, line: line, lineCount: lineCount, flaw: flaw))
      (position, line) = (bytes.position(afterLineEnd: end), line + lineCount)
      return true
    }
  }

  private func ending(ofQuoteAt opening: Int, in bytes: Bytes) -> Ending {
    var (position, lineEnds, hasEscapes, hasStrays) = (opening + 1, 0, false, false)
    while true {
      let from = position
      position = bytes.position(ofLineEndOr: dialect.quote, from: position)
      guard isComplete || position + 1 < bytes.count else { return .unknown }
      if position == bytes.count || bytes[position].isLineEnd {
        if hasStrays { return .literal }
        if position == bytes.count { return .unclosed }
        (position, lineEnds) = (bytes.position(afterLineEnd: position), lineEnds + 1)
      } else if dialect.usesBackslash,
        bytes[from..<position].reversed().prefix(while: { $0 == .backslash }).count % 2 == 1
      {
        (position, hasEscapes) = (position + 1, true)
      } else if position + 1 < bytes.count, bytes[position + 1] == dialect.quote {
        (position, hasEscapes) = (position + 2, true)
      } else {
        var next = position + 1
        while next < bytes.count, bytes[next] == .space { next += 1 }
        if next == bytes.count || bytes[next] == dialect.delimiter || bytes[next].isLineEnd {
          let cell = Cell(
            range: opening + 1..<position, isQuoted: true, hasEscapes: hasEscapes || dialect.usesBackslash)
          return .closed(cell, next: next, lineEnds: lineEnds, isClean: !hasStrays)
        }
        if lineEnds > 0 { return .unclosed }
        // A quote after a delimiter opens the next cell, so this cell has ended without one.
        if bytes[..<position].last(where: { $0 != .space }) == dialect.delimiter {
          return hasStrays ? .literal : .unclosed
        }
        (position, hasStrays) = (position + 1, true)
      }
    }
  }

  private func unescaped(_ cell: Bytes) -> String {
    let escape = dialect.usesBackslash ? UInt8.backslash : dialect.quote
    return String(unsafeUninitializedCapacity: cell.count) { output in
      var (start, count) = (0, 0)
      while start < cell.count {
        let mark = cell.position(of: escape, in: start..<cell.count)
        let isPair = mark + 1 < cell.count && (cell[mark + 1] == dialect.quote || cell[mark + 1] == escape)
        let end = min(mark + 1, cell.count)
        count = output[count...].initialize(fromContentsOf: cell.part(start..<end))
        if isPair { output[count - 1] = cell[mark + 1] }
        start = isPair ? end + 1 : end
      }
      return count
    }
  }
}
