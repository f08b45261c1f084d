/// One row of a table, from text or from a workbook, before its cells have any meaning.
struct TableRow {
  var cells: [String]
  let line: Int
  var flaw: TableScanner.Flaw?
  /// Whether a quoted cell runs over several lines.
  var spansLines = false
  /// Whether the row starts with a quote, and so was written on purpose even if it is empty.
  var isQuoted = false
  /// Whether the row repeats the header.
  var isHeader = false

  var isBlank: Bool { flaw == nil && cells.allSatisfy(\.isBlank) }

  /// The number of cells up to the last that is filled.
  var width: Int { cells.lastIndex { !$0.isBlank }.map { $0 + 1 } ?? 0 }

  var filledCount: Int { cells.count { !$0.isBlank } }

  /// The row with each cell that starts with a space joined to the one before, as a typed comma would cut it.
  func joiningTypedDelimiters(_ delimiter: String) -> TableRow {
    var row = self
    row.cells = cells.reduce(into: []) { joined, cell in
      guard cell.begins(with: " "), !cell.isBlank, !joined.isEmpty else { return joined.append(cell) }
      joined[joined.count - 1] += delimiter + cell
    }
    return row
  }

  /// The cell at `position`, which is empty past the row's end.
  subscript(position: Int) -> String { position < cells.count ? cells[position] : "" }
}

/// Rows of cells, batch by batch.
protocol TableSource: AnyObject {
  var format: NamedFormat { get }
  var details: [String] { get }
  /// What stood between two cells that are joined again.
  var delimiter: String { get }
  /// Whether spaces around the cells belong to the layout rather than to the text.
  var isPadded: Bool { get }

  func nextRows() throws -> [TableRow]?
}
