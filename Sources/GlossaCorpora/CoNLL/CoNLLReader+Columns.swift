import Glossa

/// Telling the columns of CoNLL from its first lines.
extension CoNLLReader {
  /// Whether the lines have the same few columns, with one word in the first and recurring tags in another.
  static func matches(_ lines: [String], breakCount: Int, purpose: Purpose) -> Bool {
    let rows = lines.filter { !$0.hasPrefix("# ") && !$0.hasPrefix("-DOCSTART-") }.map(\.words)
    guard let width = width(of: rows), (2...20).contains(width) else { return false }
    let full = rows.map { $0.count > width ? joiningSpacedTag($0) : $0 }.filter { $0.count == width }
    guard 5 * full.count >= 4 * rows.count else { return false }
    if (0..<width).contains(where: { holdsSpanTags(full, column: $0) }) { return true }
    // Two words that a comma parts are a table's row. Features are joined so too, but some tokens have none.
    let joinedShare = full.share { $0.contains(where: PlainTagColumns.isJoined) }
    guard joinedShare < 0.5 || breakCount >= 2 && joinedShare < 0.95 && width > 2 else { return false }
    let columns = PlainTagColumns(rows: full, width: width)
    // A label before a text with no spaces looks like a tag before a token, but no such text is a full stop.
    let mayBeTags = !columns.isReversed || full.contains { DataRow.finalMarks.contains($0[columns.tokens]) }
    let recurs = mayBeTags && 2 * Set(full.map { $0[columns.tags] }).count <= full.count
    guard purpose == .examples(.taggedSentence) else { return recurs && breakCount >= 2 }
    // Hundreds of lines in which no sentence ends are short texts, not tokens.
    let endsSentences =
      full.count < 250 || full.contains { $0.prefix(2).contains(where: DataRow.finalMarks.contains) }
    return breakCount > 0 || recurs && endsSentences
  }

  private static func holdsSpanTags(_ rows: [[String]], column: Int) -> Bool {
    let tags = rows.dropFirst().map { $0[column] }
    return tags.contains { $0 != "O" }
      && tags.share { $0 == "O" || $0.hasSpanPrefix } > 0.95
  }

  /// The last column of IOB tags, unless it only holds the spans that are nested in those of the one before.
  static func spanColumn(in rows: [[String]], width: Int) -> Int? {
    let columns = (0..<width).filter { holdsSpanTags(rows, column: $0) }
    func labels(in column: Int) -> [Substring] { rows.map { $0[column].dropFirst(2) }.filter { !$0.isEmpty } }
    guard let last = columns.last, let outer = columns.dropLast().last else { return columns.last }
    let inner = labels(in: last)
    let isNested =
      2 * inner.count < labels(in: outer).count && inner.share(where: Set(labels(in: outer)).contains) > 0.5
    return isNested ? outer : last
  }

  /// Joins a last tag that has spaces in it, as Label Studio writes `B-Home Town`.
  static func joiningSpacedTag(_ cells: [String]) -> [String] {
    guard cells.last != "O", let start = cells.lastIndex(where: \.hasSpanPrefix), start > 0 else {
      return cells
    }
    return cells[..<start] + [cells[start...].joined(separator: " ")]
  }

  /// The number of columns: that of the lines whose tag is `O` if the others may have spaces in theirs.
  static func width(of rows: [[String]]) -> Int? {
    let outside = rows.filter { $0.last == "O" }.map(\.count).mode
    let isSpaced = rows.share { $0.count == outside || joiningSpacedTag($0).count == outside } >= 0.8
    return isSpaced ? outside : rows.map(\.count).mode
  }

  /// The position of the column that `name` names, or counts from 1.
  static func position(of name: String, among names: [String], setting: String, file: String) throws -> Int {
    if let position = names.firstIndex(where: Column(name: name).matches) { return position }
    if let number = Int(name), number >= 1, number <= names.count { return number - 1 }
    throw GlossaError(
      "there is no column \(name.quoted())",
      remedy: "Give \(setting: setting) one of \(names.listed(conjunction: "or")).", file: file)
  }
}

extension WarningLog {
  /// Warns that a file's tags could have come from another column too.
  func addRival(_ other: String, toTags taken: String, in file: String) {
    add(
      "other_column",
      "\(file): took the tags from \(taken.quoted()), but \(other.quoted()) could serve too; to change that, pass \(setting: "tagColumn", other)"
    )
  }
}
