import Glossa

extension TableRow {
  var isComment: Bool { self[0].begins(with: "# ") }

  /// Whether the cells count from 0, as pandas heads columns that have no names, perhaps after an empty one.
  var isNumbering: Bool {
    let numbers = cells.drop(while: \.isEmpty)
    return numbers.count > 1 && numbers.enumerated().allSatisfy { $1.hasSameBytes(as: String($0)) }
  }

  /// Whether this row has all the cells of `other`, in whichever order and letter case, as a later header does.
  func hasEveryCell(of other: TableRow) -> Bool {
    func names(_ row: TableRow) -> Set<[UInt8]> { Set(row.cells.map { Array($0.trimmed.lowercased().utf8) }) }
    return names(self).isSuperset(of: names(other))
  }
}

extension TableHeader {
  /// How many of the rows under a header still belong to it: Markdown's rule, or Orange's types and roles.
  static func continuationCount(in rows: [TableRow]) -> Int {
    guard let first = rows.first, first.filledCount > 1 else { return 0 }
    if isRule(first) { return 1 }
    let types: Set = ["", "d", "c", "s", "t", "discrete", "continuous", "string", "text", "time"]
    let roles: Set = ["", "class", "meta", "ignore", "weight", "include=True"]
    func holds(_ words: Set<String>, _ row: TableRow) -> Bool {
      row.cells.allSatisfy { $0.utf8.count < 30 && words.isSuperset(of: $0.words) }
    }
    return rows.count > 1 && holds(types, first) && holds(roles, rows[1]) ? 2 : 0
  }

  /// Whether the row is the `|---|---|` under a Markdown table's header.
  private static func isRule(_ row: TableRow) -> Bool {
    row.filledCount > 1
      && row.cells.allSatisfy { $0.isBlank || $0.utf8.allSatisfy("-: ".utf8.contains) && $0.contains("--") }
  }

}
