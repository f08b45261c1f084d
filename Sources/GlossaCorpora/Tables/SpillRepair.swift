import Glossa

/// Joins again a text that an unquoted delimiter cut into several cells.
///
/// The labels of the regular rows tell a text that spilled, which pushes its label to the right, from a
/// remark after the label.
struct SpillRepair {
  private let width: Int
  /// The number of cells in the header, unnamed ones included.
  private let headerWidth: Int
  private let text: Int?
  private let label: Int?
  private let delimiter: String
  private let knownLabels: Set<String>

  init(header: TableHeader, mapping: ColumnMapping, delimiter: String, regularRows: [TableRow]) {
    width = header.names.count
    headerWidth = header.row?.cells.count ?? regularRows.map(\.cells.count).mode ?? 0
    text = (mapping.texts.last ?? mapping.tokens).flatMap { header.names.firstIndex(of: $0.name) }
    label = mapping.label.flatMap { header.names.firstIndex(of: $0.name) }
    self.delimiter = delimiter
    let usualCount = regularRows.map(\.cells.count).mode ?? 0
    let labels =
      label.map { label in
        regularRows.filter { $0.cells.count <= usualCount }.map { $0[label] }.filter { $0.utf8.count <= 200 }
      } ?? []
    knownLabels = Set(Set(labels).map(Self.key)).subtracting([""])
  }

  private static func key(_ label: String) -> String { label.trimmed.lowercased() }

  private func isLabel(_ cell: String) -> Bool {
    cell.utf8.count <= 200 && knownLabels.contains(Self.key(cell))
  }

  /// Makes `cells` no wider than the table, and notes in `row` what that took.
  func repair(_ cells: inout TableRow, noting row: inout DataRow) {
    if cells.spansLines, swallowsRows(cells) { row.note(.swallowedRows) }
    guard cells.cells.count > width else { return }
    let excess = cells.width - width
    if let text, let count = spilledCount(in: cells, text: text, excess: excess) {
      cells.cells.replaceSubrange(
        text...text + count, with: [cells.cells[text...text + count].joined(separator: delimiter)])
      row.note(.spilledText, cells[text].quoted())
    } else if excess > 0, cells.width <= headerWidth {
      row.note(.strayCells, cells[cells.width - 1].quoted())
    } else if excess > 0 {
      row.markDamaged(
        "this row has \(cells.width) cells, but the table has \(width.counted("column"))",
        remedy:
          "Put double quotes around a cell that holds \(delimiter == "\t" ? "a tab" : delimiter.quoted()).")
    }
  }

  /// How many cells after the text belong to it, if any do.
  private func spilledCount(in row: TableRow, text: Int, excess: Int) -> Int? {
    if let label, label > text {
      guard
        !isLabel(row[label]) || excess > 0 && row[text + 1].begins(with: " ") && isLabel(row[label + excess])
      else { return nil }
      if let count = (max(excess, 1)...row.cells.count - width).first(where: { isLabel(row[label + $0]) }) {
        return count
      }
    }
    guard excess > 0 else { return nil }
    // A typed comma has a space after it, and a delimiter seldom has.
    let isLast = text == width - 1
    return isLast || row.cells[text + 1...text + excess].allSatisfy { $0.begins(with: " ") } ? excess : nil
  }

  /// Whether a quoted text holds what look like the ends or starts of other rows.
  private func swallowsRows(_ row: TableRow) -> Bool {
    guard let text, let label, let separator = delimiter.utf8.first else { return false }
    let lines = row[text].utf8.split(whereSeparator: \.isLineEnd)
    return (label > text ? lines.dropLast() : lines.dropFirst()).contains { line in
      let cells = line.split(separator: separator, omittingEmptySubsequences: false)
      let position = label > text ? cells.count - (width - label) : label
      return cells.count > 1 && cells.indices.contains(position)
        && isLabel(String(decoding: cells[position], as: UTF8.self))
    }
  }
}

extension Concern {
  static let spilledText = Concern("spilled_text", "text", "cut into several cells, and joined again")
  static let strayCells = Concern("stray_cells", "row", "with cells in unnamed columns, which are left out")
  static let swallowedRows = Concern(
    "swallowed_rows", "quoted text",
    "that may have swallowed the next rows; close the quote, or pass \(setting: "quoting", "none")")
}
