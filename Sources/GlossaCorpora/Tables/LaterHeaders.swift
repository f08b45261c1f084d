import Glossa

/// Finds the headers further down in a table that was joined from several, and puts the rows under each in the
/// order of the first.
struct LaterHeaders {
  private let file: String
  /// The first header's names in lower case, or none if the table has no header.
  private let names: [String]
  /// The text's and the label's columns, which another header may call by other names.
  private let roles: [(role: ColumnRole, position: Int)]
  /// The most bytes in a header's cell, which rules out nearly every other row at once.
  private let longestName: Int
  /// For each column, where its cell stands under the latest header, unless that is as under the first.
  private var order: [Int]?

  init(_ header: TableRow?, file: String) {
    self.file = file
    let names = header.map(Self.names)?.map { $0.utf8.count <= Limits.nameSize ? $0 : "" } ?? []
    self.names = names
    longestName = max(16, names.map(\.utf8.count).max() ?? 0) + 8
    roles = [ColumnRole.text, .label].compactMap { role in
      let best = names.indices.filter { role.isNamed(names[$0]) }.min {
        role.rank(of: names[$0]) ?? 0 < role.rank(of: names[$1]) ?? 0
      }
      return best.map { (role, $0) }
    }
  }

  /// Marks the rows that are headers, and puts the cells of the others in order.
  mutating func arrange(_ rows: inout [TableRow]) throws {
    guard !names.isEmpty else { return }
    for index in rows.indices {
      if rows[index].cells.allSatisfy({ $0.utf8.count <= longestName }), isHeader(rows[index]) {
        order = try order(under: rows[index])
        rows[index].isHeader = true
      } else if let order, !rows[index].isBlank {
        guard rows[index].width <= order.count else {
          rows[index].flaw = .unplacedCells
          continue
        }
        rows[index].cells = order.map { rows[index][$0] }
      }
    }
  }

  private static func names(of row: TableRow) -> [String] {
    row.cells.prefix(row.width).map { $0.trimmed.lowercased() }
  }

  private func isHeader(_ row: TableRow) -> Bool {
    guard row.flaw == nil else { return false }
    if names.count == 1 {
      return row.cells.first?.hasSameBytes(as: names[0]) == true || Self.names(of: row) == names
    }
    if roles.count == 2, row.cells.count(where: Self.mayBeKnownName) < 2 { return false }
    if roles.count < 2,
      !row.cells.contains(where: { $0.trimmed.utf8.count == names[names.count - 1].utf8.count })
    {
      return false
    }
    let cells = Self.names(of: row)
    if cells.count == names.count, cells.contains(names[names.count - 1]), cells.sorted() == names.sorted() {
      return true
    }
    return roles.count == 2
      && roles.allSatisfy { role, _ in cells.contains { role.rank(of: $0) ?? .max <= 2 && role.isNamed($0) } }
      && cells.allSatisfy { !$0.isNumeral }
  }

  /// A quick test that every known name passes: it has no space inside.
  private static func mayBeKnownName(_ cell: String) -> Bool {
    cell.trimmed.withBytes { name in !name.isEmpty && !name.contains { $0 == .space || $0.isDigit } }
  }

  private func order(under header: TableRow) throws -> [Int]? {
    let cells = Self.names(of: header)
    guard cells != names else { return nil }
    let positions = Dictionary(zip(cells, cells.indices)) { first, _ in first }
    let order = names.indices.compactMap { position in
      positions[names[position]]
        ?? roles.first { $0.position == position }.flatMap { cells.firstIndex(where: $0.role.isNamed) }
    }
    guard cells.count == names.count, Set(order).count == names.count else {
      throw RowLocation(file: file, line: header.line).error(
        "another table starts here, with the columns \(header.cells.map { $0.quoted() }.listed())",
        remedy: "Put each table in a file of its own, and name them all.")
    }
    return order.elementsEqual(order.indices) ? nil : order
  }
}
