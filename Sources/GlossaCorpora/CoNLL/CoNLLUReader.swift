import Glossa

/// Reads Universal Dependencies' CoNLL-U. The tokens are its words; empty nodes are passed over.
final class CoNLLUReader: RowReader {
  private static let columns = [
    "id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc",
  ]

  let detection: Detection
  private let source: TextSource
  private let tokenColumn: Int
  private let tagColumn: Int

  static func matches(_ lines: [String]) -> Bool {
    let rows = lines.filter { !$0.hasPrefix("#") }
    return rows.share { $0.utf8.first?.isDigit == true && $0.utf8.count { $0 == .tab } == 9 } > 0.8
      && rows[0].hasPrefix("1") && rows.share { $0.contains("\t_") } > 0.5
  }

  init(_ source: TextSource, context: ReadingContext) throws {
    self.source = source
    func position(of name: String?, setting: String) throws -> Int? {
      try name.map {
        try CoNLLReader.position(of: $0, among: Self.columns, setting: setting, file: source.name)
      }
    }
    tokenColumn = try position(of: context.options.tokenColumn, setting: "tokenColumn") ?? 1
    tagColumn = try position(of: context.options.tagColumn, setting: "tagColumn") ?? 3
    detection = Detection(
      format: .conllu, details: source.encodingTitle.map { [$0] } ?? [], hasTags: true, hasTokens: true,
      roles: ["tags in \(Self.columns[tagColumn].quoted())"])
  }

  func nextBatch() throws -> [DataRow]? {
    guard let paragraphs = try source.nextParagraphs() else { return nil }
    return source.buffer.withUnsafeBufferPointer { bytes in
      paragraphs.mapInParallel { sentence(of: $0, in: bytes) }.compactMap { $0 }
    }
  }

  private func sentence(of lines: ArraySlice<TextSource.Line>, in bytes: Bytes) -> DataRow? {
    var row = DataRow(text: "", location: source.location(of: lines[lines.startIndex]))
    var (tokens, tags, lemmas) = ([String](), [String](), [String]())
    var writing = Writing()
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
      guard cells.count == Self.columns.count, !cells[0].isEmpty, !cells[tagColumn].isEmpty else {
        return DataRow(
          damagedAt: source.location(of: line),
          cells.count == Self.columns.count
            ? "a column is empty" : "this line has \(cells.count.counted("column")), not 10",
          remedy: "Separate ten columns by tabs, and write _ in the empty ones.")
      }
      let id = bytes[cells[0]]
      if id.contains(UInt8(ascii: ".")) { continue }
      let isFollowedBySpace = bytes[cells[9]].position(of: "SpaceAfter=No") == nil
      if let dash = id.firstIndex(of: UInt8(ascii: "-")) {
        let (first, last) = (UInt16(id[..<dash].text) ?? 0, UInt16(id[(dash + 1)...].text) ?? 0)
        writing.addContraction(
          bytes.part(cells[1]), of: Int(last) - Int(first) + 1, isFollowedBySpace: isFollowedBySpace)
        continue
      }
      writing.addWord(bytes.part(cells[1]), isFollowedBySpace: isFollowedBySpace)
      tokens.append(bytes.string(cells[tokenColumn]))
      tags.append(bytes.string(cells[tagColumn]))
      lemmas.append(bytes.string(cells[2]))
    }
    guard !tokens.isEmpty else { return nil }
    row.text = writing.text.text
    (row.tokens, row.tags, row.tokenRanges) = (tokens, tags, writing.ranges)
    row.lemmas = lemmas.allSatisfy { $0 == "_" } ? nil : lemmas
    row.fields = [.init("text", .string(row.text))]
    return row
  }

  /// Rebuilds the sentence as it was written.
  private struct Writing {
    private(set) var text: [UInt8] = []
    private(set) var ranges: [Range<Int>] = []
    private var needsSpace = false
    /// The written form that the next words share, how much of it they have spelled, and how many are to come.
    private var contraction = (range: 0..<0, spelled: 0, wordsLeft: 0)

    mutating func addContraction(_ form: Bytes, of wordCount: Int, isFollowedBySpace: Bool) {
      let range = write(form, isFollowedBySpace: isFollowedBySpace)
      contraction = (range, range.lowerBound, wordCount)
    }

    mutating func addWord(_ form: Bytes, isFollowedBySpace: Bool) {
      guard contraction.wordsLeft > 0 else {
        return ranges.append(write(form, isFollowedBySpace: isFollowedBySpace))
      }
      contraction.wordsLeft -= 1
      let start = contraction.spelled
      // "don't" is "do" and "n't" side by side, but "del" is not "de" and "el".
      let isSpelled = text[start...].starts(with: form)
      contraction.spelled = isSpelled ? start + form.count : text.count
      ranges.append(isSpelled ? start..<start + form.count : contraction.range)
    }

    private mutating func write(_ form: Bytes, isFollowedBySpace: Bool) -> Range<Int> {
      if needsSpace { text.append(.space) }
      needsSpace = isFollowedBySpace
      text += form
      return text.count - form.count..<text.count
    }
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
