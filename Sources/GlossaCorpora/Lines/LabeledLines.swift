import Glossa

extension NamedFormat {
  static let labeledLines = NamedFormat("labeled-lines", title: "labelled lines")
}

extension TextFormat {
  /// A model answers such a line whole, since nothing says that a new text's first word is a label.
  static let labeledLines = TextFormat(.labeledLines) { sample in
    let options = sample.context.options
    // A file that is named as a table is none if most of its lines have no delimiter.
    let isTable =
      sample.promisesTable && sample.lines.share { $0.utf8.contains(where: ",;|".utf8.contains) } >= 0.5
    return sample.context.purpose.wantsLabels && !isTable && options.namedColumns.isEmpty
      && options.hasHeader == nil && LabeledLines(in: sample.source, options: options) != nil
  } reader: { source, context in
    let layout =
      LabeledLines(in: source, options: context.options) ?? LabeledLines(separator: " ", isFirst: true)
    if context.options.hasHeader ?? (LabeledLines.header(in: source) != nil) { source.dropLine() }
    return try RecordLinesReader(
      source, format: .labeledLines, details: [layout.title], isTable: true, context: context,
      parse: layout.parse)
  }
}

/// Lines that start or end with a label which no table's delimiter parts from the text, such as
/// `DESC:def What is an atom ?` and `Sales rose .@positive`.
struct LabeledLines {
  private static let separators = ["|||", "@", " "]
  /// Labels that could be a sentence's first or last word, but are not in every sentence of a file.
  private static let usualLabels: Set<String> = [
    "pos", "neg", "positive", "negative", "neutral", "spam", "ham", "good", "bad", "true", "false",
  ]

  let separator: String
  /// Whether the label stands before the text.
  let isFirst: Bool

  fileprivate var title: String {
    "label \(isFirst ? "first" : "last")" + (separator == " " ? "" : ", parted by \(separator)")
  }

  func parse(_ line: Bytes, into row: inout DataRow) {
    let parts = parts(of: Array(line)[...])
    row.fields = [
      .init("text", .string(parts?.text ?? line.text)), .init("label", .string(parts?.label ?? "")),
    ]
  }

  private func parts(of line: ArraySlice<UInt8>) -> (label: String, text: String)? {
    guard let first = line.firstIndex(where: { !$0.isBlank }),
      let last = line.lastIndex(where: { !$0.isBlank })
    else { return nil }
    let line = line[first...last]
    let mark = separator.utf8
    let places = isFirst ? Array(line.indices.prefix(80)) : line.indices.suffix(80).reversed()
    guard let place = places.first(where: { line[$0...].starts(with: mark) }) else { return nil }
    let before = line[..<place].text.trimmed
    let after = line[(place + mark.count)...].text.trimmed
    return isFirst ? (before.hasSuffix(":") ? String(before.dropLast()) : before, after) : (after, before)
  }
}

extension LabeledLines {
  /// The layout that the lines in the source's window bear out, if any.
  fileprivate init?(in source: TextSource, options: ReadingOptions) {
    let header = Self.header(in: source)
    let lines = source.peekLines(limit: 20_000).lines
      .filter { !source.isBlank($0) && $0.number != header?.number }.sample().map { source.buffer[$0.range] }
    guard lines.share(where: { $0.contains(.tab) }) < 0.5 else { return nil }
    let layouts = Self.separators.flatMap {
      [Self(separator: $0, isFirst: true), Self(separator: $0, isFirst: false)]
    }
    guard let layout = layouts.first(where: { $0.fits(lines, known: Set(options.knownLabels)) }) else {
      return nil
    }
    self = layout
  }

  /// The first line, if it holds nothing but the names of a label and a text.
  fileprivate static func header(in source: TextSource) -> TextSource.Line? {
    guard let line = source.peekLines(limit: 1).lines.first, line.range.count <= 100 else { return nil }
    let names = source.buffer[line.range].text.replacing("|||", with: " ").replacing("@", with: " ").words
    guard names.count == 2 else { return nil }
    let areNames = [names, names.reversed()].contains {
      ColumnRole.label.rank(of: $0[0]) ?? .max <= 3 && ColumnRole.text.rank(of: $0[1]) ?? .max <= 3
    }
    return areNames ? line : nil
  }

  private func fits(_ lines: [ArraySlice<UInt8>], known: Set<String>) -> Bool {
    let rows = lines.compactMap(parts).filter {
      Self.mayBeLabel($0.label) && !Self.startsWithDelimiter($0.text)
    }
    guard !rows.isEmpty, 20 * rows.count >= 19 * lines.count else { return false }
    let labels = rows.map(\.label)
    if labels.allSatisfy(known.contains) { return true }
    let names = Set(labels)
    // A short file of many codes such as `DESC:def` need not repeat them often.
    let areCompound = labels.allSatisfy { $0.dropFirst().contains(":") }
    guard rows.count >= 4, areCompound ? names.count < rows.count : 2 * names.count <= rows.count else {
      return false
    }
    if separator != " " { return true }
    // Sentences repeat their first and last words too, so these must be no plain words of the text.
    guard rows.share(where: { $0.text.utf8.contains(.space) || $0.text.utf8.count > 12 }) > 0.5,
      !Self.areDelimited(rows.map(\.text))
    else { return false }
    if names.allSatisfy({ Self.usualLabels.contains($0.lowercased()) }) { return true }
    let startsSentence =
      isFirst && rows.share { $0.text.unicodeScalars.first?.properties.isUppercase == true } > 0.7
    let isCoded = labels.share(where: Self.isCode) > 0.9
    return names.count > 1
      && (isCoded || startsSentence && labels.share { $0.first?.isLowercase == true } > 0.9)
  }

  private static func mayBeLabel(_ word: String) -> Bool {
    word.utf8.count <= 40 && word.contains { $0.isLetter || $0.isNumber } && word.words.count <= 3
      && !word.contains(where: ",;|.!?\"<>[]()".contains) && !Timestamp.matches(word)
  }

  private static func startsWithDelimiter(_ text: String) -> Bool {
    text.utf8.first.map(",;|".utf8.contains) ?? true
  }

  /// Whether what would be the texts are rather the other cells of a table: `Good food, 1` or `1 Good food;pos`.
  private static func areDelimited(_ texts: [String]) -> Bool {
    ",;|".utf8.contains { mark in
      let ends = texts.compactMap { text in text.utf8.lastIndex(of: mark).map { Array(text.utf8[$0...]) } }
      return 10 * ends.count >= 9 * texts.count && 2 * Set(ends).count <= ends.count
    }
  }

  /// Whether the word is a small number, or is spelled as no word of a sentence is.
  private static func isCode(_ word: String) -> Bool {
    if let number = Int(word) { return (-1...200).contains(number) }
    return word.dropFirst().contains(where: ":_".contains) || word.count > 1 && word.allSatisfy(\.isUppercase)
  }
}
