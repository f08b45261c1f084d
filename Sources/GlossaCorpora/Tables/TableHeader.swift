import Glossa

/// Where a table starts, how wide it is, and what its columns are called.
struct TableHeader {
  /// A name for each column. One that has none is called by its position.
  let names: [String]
  /// The row of names, if there is one.
  let row: TableRow?
  /// How many of the given rows are titles or names rather than data.
  let rowCount: Int
  let titleCount: Int
  /// Whether the first row was taken for names on weak evidence.
  let isDoubtful: Bool

  /// The row among the first that has the most known column names, if any has one.
  static func namedRow(in rows: [TableRow], options: ReadingOptions) -> (index: Int, nameCount: Int)? {
    let sample = rows.sample(200)
    var best: (index: Int, nameCount: Int)?
    for (index, row) in rows.prefix(30).enumerated() where row.cells.allSatisfy({ $0.utf8.count <= 200 }) {
      let names = row.cells.prefix(100).enumerated().filter { position, cell in
        // "question" may be a label rather than a name. Then it recurs, in rows that are no copy of this one.
        isKnown(cell, inFirstRow: index == 0, options: options)
          && !sample.contains {
            (cell.hasSameBytes(as: $0[position]) || cell.hasSameBytes(as: $0.cells.last ?? ""))
              && !$0.hasEveryCell(of: row)
          }
      }.map(\.element)
      // A lone known word is more likely data, unless only titles stand above it and only names beside it.
      let followsTitles =
        index == 0 || rows[index - 1].isBlank
        || rows[..<index].allSatisfy { $0.filledCount < row.filledCount }
      let isPlausible =
        names.count > 1
        || followsTitles && row.cells.allSatisfy { $0.isBlank || isName($0) || names.contains($0) }
      if isPlausible, names.count > best?.nameCount ?? 0 { best = (index, names.count) }
      // What follows the names of a text and a label is data, whatever header may come further down.
      let isFull = [ColumnRole.text, .label].allSatisfy { role in
        names.contains { role.rank(of: $0) ?? .max <= 2 }
      }
      if isFull, names.count > 1, best?.index == index { break }
    }
    return best
  }

  private static func isKnown(_ cell: String, inFirstRow: Bool, options: ReadingOptions) -> Bool {
    let given =
      options.namedColumns + options.preferredTextColumns
    if given.map(Column.init).contains(where: { !$0.isUnnamed && $0.matches(cell) }) { return true }
    // "pos" is a label far more often than it is a part of speech.
    guard isName(cell), cell.trimmed.lowercased() != "pos" else { return false }
    return ColumnRole.allCases.contains { $0.isNamed(cell) || inFirstRow && $0.rank(of: cell) == 1 }
  }

  /// Whether a cell could be a column's name: a few words that end no sentence.
  private static func isName(_ cell: String) -> Bool {
    let name = cell.trimmed
    return name.utf8.count <= 200 && name.count <= 40 && name.words.count <= 4 && !name.isNumeral
      && !".!?。".contains(name.last ?? " ")
  }

  /// - Parameter mend: Undoes the likely spills in a row, so that they do not count as columns.
  init(detectingIn rows: [TableRow], options: ReadingOptions, mend: (TableRow) -> TableRow) {
    let filled = rows.filter { !$0.isBlank }
    let usualCount = min(filled.sample().map(\.filledCount).mode ?? 1, 2)
    let named = options.hasHeader == false ? nil : Self.namedRow(in: rows, options: options)
    var start =
      rows.prefix(30).firstIndex {
        $0.flaw != nil || $0.filledCount >= usualCount && !$0.isComment
      }
      ?? 0
    var evidence = (isHeader: false, isSure: true)
    func judgement() -> (isHeader: Bool, isSure: Bool) {
      Self.judge(mend(rows[start]), above: rows[(start + 1)...].filter { !$0.isBlank }.map(mend))
    }
    // A lone known word above a wider table, such as "Reviews", is its title, unless the rows are one
    // column of sentences with commas.
    if let named,
      named.index >= start || rows[named.index].filledCount >= usualCount
        || Self.isSpilling(rows[named.index...])
    {
      start = named.index
      let isPlain =
        named.nameCount > 1 || rows[start].filledCount == 1 || options.hasHeader == true
        || rows[start].cells.contains { cell in
          ColumnRole.allCases.contains { $0.rank(of: cell) ?? .max <= 1 }
        }
      evidence = (true, isPlain || judgement() == (true, true))
    } else if start < rows.count {
      evidence = options.hasHeader.map { ($0, true) } ?? judgement()
    }
    // Only a header shows that what stands above it is a title. Otherwise it may be a row that lacks a cell.
    if !evidence.isHeader { start = rows.prefix(start).firstIndex { !$0.isBlank && !$0.isComment } ?? start }
    row = evidence.isHeader ? rows[start] : nil
    rowCount = min(start + (evidence.isHeader ? 1 : 0), rows.count)
    titleCount = rows.prefix(start).count { !$0.isBlank }
    isDoubtful = evidence.isHeader && !evidence.isSure
    names = Self.names(from: row, data: rows[rowCount...].filter { !$0.isBlank }.sample().map(mend))
  }

  /// Whether the rows under the first look like sentences that commas have cut, rather than like cells.
  private static func isSpilling(_ rows: ArraySlice<TableRow>) -> Bool {
    let body = rows.dropFirst().filter { !$0.isBlank }.sample()
    let usual = body.map(\.width).mode
    return body.share { $0.width == usual } < 0.8
      || body.share { $0[1].begins(with: " ") } > 0.9
        && Set(body.map { Array($0[1].utf8) }).count == body.count
  }

  /// Whether `first` names the columns, judging by how it differs from the rows below.
  private static func judge(_ first: TableRow, above rows: [TableRow]) -> (isHeader: Bool, isSure: Bool) {
    let sample = rows.sample()
    guard first.flaw == nil, first.filledCount > 1, first.width <= sample.map(\.cells.count).mode ?? 0,
      first.cells.allSatisfy({ $0.utf8.count <= 200 })
    else { return (false, true) }
    // A form's export has whole questions for names, so that only the columns below can tell.
    let areNames = first.cells.allSatisfy(isName)
    var (isHeader, isSure) = (false, false)
    for (position, cell) in first.cells.prefix(100).enumerated() where !cell.isBlank {
      let values = rows.lazy.map { $0[position] }.filter { !$0.isBlank }
      let cells = Array(values).sample()
      let profile = ColumnProfile(Column(name: cell), values: cells.map(JSONValue.string))
      if first.isNumbering, profile.looksLikeProse { return (true, true) }
      if profile.looksLikeLabels, !first.isNumbering, values.contains(where: Column(name: cell).matches) {
        return (false, true)
      }
      if OffsetSpan.areListed(in: [.string(cell)], isExpected: false) { return (false, true) }
      let isOdd =
        profile.isNumeric && !cell.trimmed.isNumeral || profile.holdsTimes && !Timestamp.matches(cell)
        || ![.scalars, .empty].contains(profile.shape) && isName(cell) && !cell.begins(with: "[")
      // Among many rows of a few labels, a label of its own is unlikely.
      let isAlone =
        profile.looksLikeLabels && profile.filledCount >= 20 * profile.distinctCount && !cell.isNumeral
      isHeader =
        isHeader || (areNames ? profile.looksLikeLabels || isOdd : (isOdd || isAlone) && cells.count >= 5)
      isSure = isSure || areNames && (isOdd || isAlone)
    }
    return (isHeader, isSure)
  }

  private static func names(from header: TableRow?, data: [TableRow]) -> [String] {
    // Cells past the usual width are spilled text or remarks, unless nearly every row has them.
    let widths = data.map(\.width).filter { $0 > 1 }.sorted()
    var width = widths.isEmpty ? 1 : widths[widths.count / 10]
    if let header { width = max(header.width, min(width, header.cells.count)) }
    var seen = Set<String>()
    return (0..<width).map { position in
      let name = header?.isNumbering == true ? "" : header?[position].trimmed ?? ""
      if name.isEmpty { return String(position + 1) }
      if name.utf8.count > Limits.nameSize { return name }
      return seen.insert(name.lowercased()).inserted ? name : "\(name) (\(position + 1))"
    }
  }
}
