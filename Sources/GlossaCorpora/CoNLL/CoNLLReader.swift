import Glossa

/// Reads a token a line, in columns separated by tabs or spaces, with an empty line after each sentence.
final class CoNLLReader: RowReader {
  let detection: Detection
  private let source: TextSource
  private let log: WarningLog
  private let width: Int
  private let headerLine: Int?
  private let tokenColumn: Int
  private let tagColumn: Int
  private var isAtStart = true

  /// Whether the lines have the same few columns, with one word in the first and recurring tags in another.
  static func matches(_ lines: [String], breakCount: Int, purpose: Purpose) -> Bool {
    let rows = lines.filter { !$0.hasPrefix("# ") && !$0.hasPrefix("-DOCSTART-") }.map(\.words)
    guard let width = width(of: rows), (2...20).contains(width) else { return false }
    let full = rows.map { $0.count > width ? joiningSpacedTag($0) : $0 }.filter { $0.count == width }
    guard 5 * full.count >= 4 * rows.count else { return false }
    if (1..<width).contains(where: { holdsSpanTags(full, column: $0) }) { return true }
    // Two words that a comma parts are a table's row.
    guard full.share(where: { $0.contains { $0.utf8.count > 1 && $0.contains(where: ",;|".contains) } }) < 0.5
    else { return false }
    let recurs = 2 * Set(full.map { $0[width - 1] }).count <= full.count
    return purpose == .examples(.taggedSentence) ? recurs || breakCount > 0 : recurs && breakCount >= 2
  }

  private static func holdsSpanTags(_ rows: [[String]], column: Int) -> Bool {
    let tags = rows.dropFirst().map { $0[column] }
    return tags.contains { $0 != "O" }
      && tags.share { $0 == "O" || hasSpanPrefix($0) } > 0.95
  }

  static func hasSpanPrefix(_ tag: String) -> Bool {
    ["B-", "I-", "L-", "U-", "E-", "S-"].contains(where: tag.hasPrefix)
  }

  /// Joins a last tag that has spaces in it, as Label Studio writes `B-Home Town`.
  private static func joiningSpacedTag(_ cells: [String]) -> [String] {
    guard cells.last != "O", let start = cells.lastIndex(where: hasSpanPrefix), start > 0 else {
      return cells
    }
    return cells[..<start] + [cells[start...].joined(separator: " ")]
  }

  /// The number of columns: that of the lines whose tag is `O` if the others may have spaces in theirs.
  private static func width(of rows: [[String]]) -> Int? {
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

  init(_ source: TextSource, context: ReadingContext) throws {
    self.source = source
    log = context.log
    let lines = source.peekLines(limit: 2000).lines.filter { !source.isBlank($0) }
    let all = lines.map { Self.cells(in: source.buffer[$0.range], width: nil) }.filter {
      $0[0] != "-DOCSTART-"
    }
    let width = Self.width(of: all.filter { !$0[0].hasPrefix("#") }) ?? 2
    var rows = all.map { $0.count > width ? Self.joiningSpacedTag($0) : $0 }
      .filter { $0.count == width && !$0[0].hasPrefix("#") }
    let isHeader = rows.first.map {
      $0.contains(where: ColumnRole.tokens.isNamed) && $0.contains(where: ColumnRole.tags.isNamed)
    }
    let hasHeader = !rows.isEmpty && context.options.hasHeader ?? (isHeader == true)
    let names = hasHeader ? rows.removeFirst() : (1...width).map(String.init)
    self.width = width
    headerLine =
      hasHeader ? lines.first { Self.cells(in: source.buffer[$0.range], width: nil) == names }?.number : nil

    func position(of name: String?, setting: String) throws -> Int? {
      try name.map { try Self.position(of: $0, among: names, setting: setting, file: source.name) }
    }
    let isNumbered = width > 2 && rows.share { $0[0].isNumeral } > 0.95
    let tokenColumn =
      try position(of: context.options.tokenColumn, setting: "tokenColumn")
      ?? names.firstIndex(where: ColumnRole.tokens.isNamed) ?? (isNumbered ? 1 : 0)
    self.tokenColumn = tokenColumn
    tagColumn =
      try position(of: context.options.tagColumn, setting: "tagColumn")
      ?? (0..<width).last { Self.holdsSpanTags(rows, column: $0) }
      ?? (tokenColumn == width - 1 ? 0 : width - 1)
    let roles = [("tokens", tokenColumn), ("tags", tagColumn)].prefix(width).map {
      "\($0) in \(Column(name: names[$1]).title)"
    }
    detection = Detection(
      format: .conll, details: [width.counted("column"), source.encodingTitle].compactMap { $0 },
      hasTags: width > 1, hasTokens: true,
      roles: roles)
  }

  func nextBatch() throws -> [DataRow]? {
    defer { isAtStart = false }
    let rows = try source.nextParagraphs()?.mapInParallel(sentence).compactMap { $0 }
    guard isAtStart, source.isComplete, let rows, rows.count == 1 else { return rows }
    return rows[0].cutIntoSentences(noting: log)
  }

  /// Tabs part the cells where that gives the right number, since a token may then hold a space.
  private static func cells(in line: ArraySlice<UInt8>, width: Int?) -> [String] {
    let byTabs = line.split(separator: .tab).map(\.text.trimmed)
    let fits = width.map { $0 == byTabs.count } ?? (byTabs.count > 1)
    if fits { return byTabs }
    let words = line.split(whereSeparator: \.isBlank).map(\.text)
    return words.count > width ?? .max ? joiningSpacedTag(words) : words
  }

  private func sentence(of lines: ArraySlice<TextSource.Line>) -> DataRow? {
    var row = DataRow(text: "", location: source.location(of: lines[lines.startIndex]))
    var tokens: [String] = []
    var tags: [String] = []
    for line in lines where line.number != headerLine {
      let bytes = source.buffer[line.range]
      let cells = Self.cells(in: bytes, width: width)
      // `#` is a token too, so a comment must stand before the tokens and not look like one.
      let isComment =
        tokens.isEmpty && bytes.first == UInt8(ascii: "#")
        && (cells.count != width || bytes.position(of: " = ") != nil)
      if isComment || cells.first == "-DOCSTART-" { continue }
      guard cells.count == width else {
        return DataRow(
          damagedAt: source.location(of: line),
          "\(bytes.text.quoted()) has \(cells.count.counted("column")), but other lines have \(width)",
          remedy: "Give each token its tag, and put an empty line between sentences.")
      }
      tokens.append(cells[tokenColumn])
      tags.append(cells[tagColumn])
    }
    guard !tokens.isEmpty else { return nil }
    row.text = tokens.joined(separator: " ")
    row.fields = [.init("text", .string(row.text))]
    row.tokens = tokens
    row.tags = width > 1 ? tags : nil
    row.checkTags()
    return row
  }
}

extension TextFormat {
  static let conll = TextFormat(.conll) { sample in
    sample.promised == .conll
      || sample.markedShare == 0 && (!sample.promisesTable || sample.breakCount > 0)
        && CoNLLReader.matches(sample.lines, breakCount: sample.breakCount, purpose: sample.context.purpose)
  } reader: {
    try CoNLLReader($0, context: $1)
  }
}
