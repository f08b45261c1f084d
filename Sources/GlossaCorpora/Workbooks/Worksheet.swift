import Glossa

/// The cells of one sheet of a workbook (ECMA-376, part 1, section 18.3), as their stored values.
final class Worksheet: TableSource {
  let name: String
  /// The sheet as messages name it: `data.xlsx[Reviews]`.
  let path: String
  private(set) var rows: [TableRow] = []
  private var cellCount = 0
  private var textSize: Int64 = 0
  private var isRead = false

  let format = NamedFormat.xlsx
  let delimiter = ","
  let isPadded = false
  let details: [String] = []

  init(name: String, path: String, xml: [UInt8], sharedStrings: [String], budget: ExpansionBudget) throws {
    self.name = name
    self.path = path
    var scanner = XMLScanner(xml)
    var row = TableRow(cells: [], line: 0)
    var column = -1
    var isWhole = false
    while let event = scanner.next() {
      switch event {
      case .start(let tag) where tag.name == "row":
        (row, column) = (
          TableRow(
            cells: [], line: tag["r"].flatMap { UInt32($0) }.map { Int(min($0, 1 << 30)) } ?? row.line + 1),
          -1
        )
      case .start(let tag) where tag.name == "c":
        column = tag["r"].flatMap(Self.position)?.column ?? column + 1
        let value = try value(
          scanner.readCellText(until: "c"), type: tag["t"], sharedStrings: sharedStrings, line: row.line)
        if !value.isEmpty { try set(value, at: column, in: &row) }
      case .start(let tag) where tag.name == "mergeCell":
        try fillMergedCells(tag["ref"] ?? "")
      case .end("row") where !row.cells.isEmpty:
        // One empty row stands for any gap, since a gap may end a sentence or a title.
        if let last = rows.last, last.line + 1 < row.line {
          rows.append(TableRow(cells: [], line: last.line + 1))
        }
        rows.append(row)
        row.cells = []
      case .end("sheetData"): isWhole = true
      default: break
      }
    }
    guard isWhole else { throw damage(line: nil) }
    // A long shared string may fill any number of cells.
    try budget.require(textSize, for: path)
  }

  func nextRows() -> [TableRow]? {
    defer { isRead = true }
    return isRead ? nil : rows
  }

  private func damage(line: Int?) -> GlossaError {
    GlossaError(
      "the sheet is damaged", remedy: "Open the workbook and save it again.", file: path, line: line)
  }

  private func value(_ stored: String, type: String?, sharedStrings: [String], line: Int) throws -> String {
    switch type {
    case _ where stored.isEmpty, "e": return ""
    case "s":
      guard let index = Int(stored.trimmed), sharedStrings.indices.contains(index) else {
        throw damage(line: line)
      }
      return sharedStrings[index]
    case "b": return ["0", "false"].contains(stored.trimmed.lowercased()) ? "FALSE" : "TRUE"
    case "n", nil:
      // Excel stores 0.1 as 0.10000000000000001.
      guard Int(stored) == nil, let number = Double(stored) else { return stored }
      return Int(exactly: number).map(String.init) ?? number.description
    default: return stored
    }
  }

  private func set(_ value: String, at column: Int, in row: inout TableRow) throws {
    let added = max(0, column + 1 - row.cells.count)
    cellCount += max(added, 1)
    textSize += Int64(value.utf8.count)
    guard column < Limits.columnCount, cellCount <= Limits.cellCount else {
      throw GlossaError(
        "the sheet is past the limit of \(Limits.columnCount.grouped) columns or \(Limits.cellCount.grouped) cells",
        remedy: "Save it as CSV.", file: path, line: row.line)
    }
    row.cells += repeatElement("", count: added)
    row.cells[column] = value
  }

  /// Gives the value of cells that are merged downwards, as in `B2:B9`, to each row that they cover.
  private func fillMergedCells(_ range: String) throws {
    let corners = range.split(separator: ":").compactMap { Self.position(String($0)) }
    guard corners.count == 2, corners[0].column == corners[1].column else { return }
    var (low, high) = (0, rows.count)
    while low < high {
      let middle = (low + high) / 2
      if rows[middle].line < corners[0].line { low = middle + 1 } else { high = middle }
    }
    guard low < rows.count, rows[low].line == corners[0].line else { return }
    for index in low + 1..<rows.count {
      var row = rows[index]
      guard row.line <= corners[1].line else { break }
      if !row.cells.isEmpty { try set(rows[low][corners[0].column], at: corners[0].column, in: &row) }
      rows[index] = row
    }
  }

  /// The column, from 0, and the row of a reference such as `AB12`.
  private static func position(_ reference: String) -> (column: Int, line: Int)? {
    let letters = reference.utf8.prefix(while: \.isLetter)
    guard (1...3).contains(letters.count), let line = Int(reference.dropFirst(letters.count)) else {
      return nil
    }
    return (letters.reduce(0) { 26 * $0 + Int($1 & 0x1F) } - 1, line)
  }
}
