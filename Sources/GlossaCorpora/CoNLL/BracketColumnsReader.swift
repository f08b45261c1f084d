import Glossa

/// Reads a token a line whose spans are in brackets, as in CoNLL-2005 and CoNLL-2012: `(PERSON*`, `*`, `*)`.
///
/// Sentences may differ in width, since each of their predicates has a column.
final class BracketColumnsReader: RowReader {
  /// What one token does to the spans of a column.
  private struct Cell {
    let openings: [String]
    let closingCount: Int

    init?(_ text: String) {
      guard text.utf8.first == UInt8(ascii: "(") || text.utf8.first == UInt8(ascii: "*") else { return nil }
      let start = text.utf8.prefix { $0 != UInt8(ascii: "*") && $0 != UInt8(ascii: ")") }
      let end = text.utf8.dropFirst(start.count)
      openings = Array(start).split(separator: UInt8(ascii: "(")).map(\.text)
      closingCount = end.count { $0 == UInt8(ascii: ")") }
      guard !end.isEmpty, end.elementsEqual("*".utf8) || end.last == UInt8(ascii: ")"),
        openings.count == start.count(where: { $0 == UInt8(ascii: "(") })
      else { return nil }
    }
  }

  let detection: Detection
  private let source: TextSource
  private let tokenColumn: Int
  private let tagColumn: Int
  /// The first column of brackets, which no comment has.
  private let firstBrackets: Int
  private let readsBrackets: Bool

  static func matches(_ lines: [String]) -> Bool {
    lines.prefix(20).contains { $0.utf8.contains(UInt8(ascii: "*")) }
      && !bracketColumns(in: rows(of: lines)).isEmpty
  }

  init(_ source: TextSource, context: ReadingContext) throws {
    let rows = Self.rows(of: TextSample(source, context: context).lines)
    let brackets = Self.bracketColumns(in: rows)
    let names = (1...max(rows.map(\.count).max() ?? 1, 1)).map(String.init)
    func position(of name: String?, setting: String) throws -> Int? {
      try name.map { try CoNLLReader.position(of: $0, among: names, setting: setting, file: source.name) }
    }
    let firstBrackets = brackets.first ?? 1
    let sentences = source.peekLines(limit: 300).lines.split(whereSeparator: source.isBlank).map { lines in
      Self.rows(of: lines.map { source.buffer[$0.range].text })
    }
    // A span that is never closed must not make its whole column look like a tree.
    let flat = brackets.filter { position in
      sentences.filter { !$0.isEmpty }.share { !Self.isFlat(Self.column(position, of: $0)) } < 0.5
    }
    guard let tagColumn = try position(of: context.options.tagColumn, setting: "tagColumn") ?? flat.first
    else {
      throw GlossaError(
        "its brackets nest, as those of a parse tree do, and a tagger's spans cannot",
        remedy:
          "Pass \(setting: "tagColumn", String(firstBrackets + 1)) to read the outermost, or name a column of tags.",
        file: source.name)
    }
    if context.options.tagColumn == nil, context.purpose.wantsTags, flat.count > 1 {
      context.log.addRival(names[flat[1]], toTags: names[tagColumn], in: source.name)
    }
    let tokenColumn =
      try position(of: context.options.tokenColumn, setting: "tokenColumn")
      ?? Self.wordColumn(in: rows, before: firstBrackets)
    self.source = source
    self.tokenColumn = tokenColumn
    self.tagColumn = tagColumn
    self.firstBrackets = firstBrackets
    readsBrackets = Self.holdsBrackets(Self.column(tagColumn, of: rows))
    detection = Detection(
      format: .conll, details: ["spans in brackets", source.encodingTitle].compactMap { $0 }, hasTags: true,
      hasTokens: true, roles: ["tokens in column \(tokenColumn + 1)", "tags in column \(tagColumn + 1)"])
  }

  func nextBatch() throws -> [DataRow]? {
    try source.nextParagraphs()?.mapInParallel(sentence).compactMap { $0 }
  }

  private static func rows(of lines: [String]) -> [[String]] {
    lines.filter { !$0.hasPrefix("#") }.map(\.words)
  }

  private static func column(_ position: Int, of rows: [[String]]) -> [String] {
    rows.compactMap { $0.dropFirst(position).first }
  }

  private static func holdsBrackets(_ cells: [String]) -> Bool {
    cells.share { Cell($0) != nil } > 0.95 && cells.contains { $0.utf8.contains(UInt8(ascii: "*")) }
  }

  /// The columns of brackets that most rows have. There are none unless some span opens.
  private static func bracketColumns(in rows: [[String]]) -> [Int] {
    let found = (1..<32).filter { position in
      let cells = column(position, of: rows)
      return 5 * cells.count >= 4 * rows.count && holdsBrackets(cells)
    }
    return found.contains { column($0, of: rows).contains { Cell($0)?.openings.isEmpty == false } }
      ? found : []
  }

  private static func isFlat(_ cells: [String]) -> Bool {
    var depth = 0
    return cells.compactMap(Cell.init).allSatisfy { cell in
      defer { depth = max(0, depth + cell.openings.count - cell.closingCount) }
      return depth + cell.openings.count <= 1
    }
  }

  /// Words vary more than a document's name or a part of speech, and are not numbers.
  private static func wordColumn(in rows: [[String]], before end: Int) -> Int {
    let varieties = (0..<end).map { Set(column($0, of: rows).filter { !$0.isNumeral }).count }
    return varieties.firstIndex(of: varieties.max() ?? 0) ?? 0
  }

  private func sentence(of lines: ArraySlice<TextSource.Line>) -> DataRow? {
    var row = DataRow(text: "", location: source.location(of: lines[lines.startIndex]))
    var tokens: [String] = []
    var tags: [String] = []
    var open: [String] = []
    for line in lines {
      let cells = source.buffer[line.range].text.words
      // `#` is a token too.
      if cells.first?.hasPrefix("#") == true, cells.dropFirst(firstBrackets).first.flatMap(Cell.init) == nil {
        continue
      }
      func damage(_ problem: String, _ remedy: Message) -> DataRow {
        DataRow(damagedAt: source.location(of: line), problem, remedy: remedy)
      }
      guard cells.count > max(tokenColumn, tagColumn) else {
        return damage(
          "this line has only \(cells.count.counted("column"))",
          "Give each token its columns, and put an empty line between sentences.")
      }
      tokens.append(cells[tokenColumn])
      guard readsBrackets else {
        tags.append(cells[tagColumn])
        continue
      }
      guard let cell = Cell(cells[tagColumn]), cell.closingCount <= open.count + cell.openings.count else {
        return damage(
          "\(cells[tagColumn].quoted()) neither opens, continues nor closes a span",
          "Write a span as (LABEL*, * and *), or one word's as (LABEL).")
      }
      tags.append(open.first.map { "I-" + $0 } ?? cell.openings.first.map { "B-" + $0 } ?? "O")
      for label in cell.openings.dropFirst(open.isEmpty ? 1 : 0) {
        row.note(.overlappingSpan, "at \(cells[tokenColumn].quoted()) (\(label))")
      }
      open += cell.openings
      open.removeLast(cell.closingCount)
    }
    guard !tokens.isEmpty else { return nil }
    row.setSentence(tokens: tokens, tags: tags)
    if let label = open.first {
      row.markDamaged(
        "a span of \(label.quoted()) is never closed", remedy: "End its last token's cell with ).")
    }
    return row
  }
}
