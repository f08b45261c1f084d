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
  private let marksSpans: Bool
  private var isAtStart = true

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
    let givenTags = try position(of: context.options.tagColumn, setting: "tagColumn")
    let spanColumn = Self.spanColumn(in: rows, width: width)
    let namedTokens =
      try position(of: context.options.tokenColumn, setting: "tokenColumn")
      ?? names.firstIndex(where: ColumnRole.tokens.isNamed)
    if let tags = givenTags ?? spanColumn {
      let isSecond = PlainTagColumns.isNumbered(rows, width: width) || width > 1 && tags == 0
      tokenColumn = namedTokens ?? (isSecond ? 1 : 0)
      tagColumn = tags
    } else {
      let columns = PlainTagColumns(rows: rows, width: width, tokens: namedTokens)
      tokenColumn = columns.tokens
      tagColumn = columns.tags
      if let features = columns.features, context.purpose.wantsTags {
        context.log.addRival(names[features], toTags: names[columns.tags], in: source.name)
      }
    }
    marksSpans = tagColumn == spanColumn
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
        && (cells.count != width || bytes.position(of: " = ") != nil
          || marksSpans && cells[tagColumn] != "O" && !cells[tagColumn].hasSpanPrefix)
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
    row.setSentence(tokens: tokens, tags: width > 1 ? tags : nil)
    row.checkTags()
    return row
  }
}

extension TextFormat {
  static let conll = TextFormat(.conll) { sample in
    sample.promised == .conll || BracketColumnsReader.matches(sample.lines)
      || sample.markedShare == 0 && (!sample.promisesTable || sample.breakCount > 0)
        && CoNLLReader.matches(sample.lines, breakCount: sample.breakCount, purpose: sample.context.purpose)
  } reader: { source, context in
    if BracketColumnsReader.matches(TextSample(source, context: context).lines) {
      return try BracketColumnsReader(source, context: context)
    }
    return try CoNLLReader(source, context: context)
  }
}
