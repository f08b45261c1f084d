import Glossa

/// Reads Universal Dependencies' CoNLL-U, and CoNLL-U Plus, which names its own columns.
///
/// The tokens are its words; empty nodes are passed over.
final class CoNLLUReader: RowReader {
  private static let usualColumns = [
    "id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc",
  ]

  let detection: Detection
  private let source: TextSource
  private let width: Int
  private let idColumn: Int?
  private let formColumn: Int
  private let lemmaColumn: Int?
  private let miscColumn: Int?
  private let tokenColumn: Int
  private let tagColumn: Int

  static func matches(_ lines: [String]) -> Bool {
    if lines.first.flatMap(declaredColumns) != nil { return true }
    let rows = lines.filter { !$0.hasPrefix("#") }
    return rows.share { $0.utf8.first?.isDigit == true && $0.utf8.count { $0 == .tab } == 9 } > 0.8
      && rows[0].hasPrefix("1") && rows.share { $0.contains("\t_") } > 0.5
  }

  /// The names in a line such as `# global.columns = ID FORM NER`.
  private static func declaredColumns(in line: String) -> [String]? {
    let words = line.prefix(4000).lowercased().split { $0.isWhitespace || "#=".contains($0) }
    return words.count > 1 && words[0] == "global.columns" ? words.dropFirst().map(String.init) : nil
  }

  init(_ source: TextSource, context: ReadingContext) throws {
    self.source = source
    let first = source.peekLines(limit: 50).lines.first { !source.isBlank($0) }.map {
      source.buffer[$0.range].text
    }
    let columns = first.flatMap(Self.declaredColumns) ?? Self.usualColumns
    width = columns.count
    idColumn = columns.firstIndex(of: "id")
    formColumn = columns.firstIndex(of: "form") ?? 0
    lemmaColumn = columns.firstIndex(of: "lemma")
    miscColumn = columns.firstIndex(of: "misc")
    func position(of name: String?, setting: String) throws -> Int? {
      try name.map {
        try CoNLLReader.position(of: $0, among: columns, setting: setting, file: source.name)
      }
    }
    tokenColumn = try position(of: context.options.tokenColumn, setting: "tokenColumn") ?? formColumn
    tagColumn =
      try position(of: context.options.tagColumn, setting: "tagColumn") ?? columns.firstIndex(of: "upos")
      ?? width - 1
    if context.options.tagColumn == nil, context.purpose.wantsTags, case let taken = columns[tagColumn],
      let other = columns.first(where: { $0 != taken && !Self.usualColumns.contains($0) })
    {
      context.log.addRival(other, toTags: taken, in: source.name)
    }
    detection = Detection(
      format: .conllu, details: source.encodingTitle.map { [$0] } ?? [], hasTags: true, hasTokens: true,
      roles: ["tags in \(columns[tagColumn].quoted())"])
  }

  func nextBatch() throws -> [DataRow]? {
    guard let paragraphs = try source.nextParagraphs() else { return nil }
    return source.buffer.withUnsafeBufferPointer { bytes in
      paragraphs.mapInParallel { sentence(of: $0, in: bytes) }.compactMap { $0 }
    }
  }

  private func sentence(of lines: ArraySlice<TextSource.Line>, in bytes: Bytes) -> DataRow? {
    var row = DataRow(text: "", location: source.location(of: lines[lines.startIndex]))
    var tokens: [String] = []
    var tags: [String] = []
    var lemmas: [String] = []
    var writing = WrittenSentence()
    var cells: [Range<Int>] = []
    for line in lines {
      guard bytes[line.range.lowerBound] != UInt8(ascii: "#") else {
        let mark = "# sent_id = ".utf8
        if bytes[line.range].starts(with: mark) {
          row.id = bytes.string(line.range.dropFirst(mark.count)).trimmed
        }
        continue
      }
      bytes.split(line.range, atTabsInto: &cells)
      guard cells.count == width, !cells[0].isEmpty, !cells[tagColumn].isEmpty else {
        return DataRow(
          damagedAt: source.location(of: line),
          cells.count == width
            ? "a column is empty" : "this line has \(cells.count.counted("column")), not \(width)",
          remedy: "Separate the columns by tabs, and write _ in the empty ones.")
      }
      let id = bytes[idColumn.map { cells[$0] } ?? 0..<0]
      if id.contains(UInt8(ascii: ".")) { continue }
      let isFollowedBySpace = miscColumn.flatMap { bytes[cells[$0]].position(of: "SpaceAfter=No") } == nil
      if let dash = id.firstIndex(of: UInt8(ascii: "-")) {
        let (first, last) = (UInt16(id[..<dash].text) ?? 0, UInt16(id[(dash + 1)...].text) ?? 0)
        writing.addContraction(
          bytes.part(cells[formColumn]), of: Int(last) - Int(first) + 1, isFollowedBySpace: isFollowedBySpace)
        continue
      }
      writing.addWord(bytes.part(cells[formColumn]), isFollowedBySpace: isFollowedBySpace)
      tokens.append(bytes.string(cells[tokenColumn]))
      tags.append(bytes.string(cells[tagColumn]))
      if let lemmaColumn { lemmas.append(bytes.string(cells[lemmaColumn])) }
    }
    guard !tokens.isEmpty else { return nil }
    row.text = writing.text.text
    row.tokens = tokens
    row.tags = tags
    row.tokenRanges = writing.ranges
    row.lemmas = lemmas.allSatisfy { $0 == "_" } ? nil : lemmas
    row.fields = [.init("text", .string(row.text))]
    return row
  }
}

extension Bytes {
  /// Replaces `cells` with the ranges between the tabs of `line`.
  func split(_ line: Range<Int>, atTabsInto cells: inout [Range<Int>]) {
    cells.removeAll(keepingCapacity: true)
    var start = line.lowerBound
    for position in line where self[position] == .tab {
      cells.append(start..<position)
      start = position + 1
    }
    cells.append(start..<line.upperBound)
  }
}

extension TextFormat {
  static let conllu = TextFormat(.conllu) { sample in
    sample.promised == .conllu || CoNLLUReader.matches(sample.lines)
  } reader: {
    try CoNLLUReader($0, context: $1)
  }
}
