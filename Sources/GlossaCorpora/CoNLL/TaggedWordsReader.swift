import Glossa

/// Reads a sentence a line with a tag on each word, as in `Mira|B-PER`, `Mira|NNP|B-PER`, `Mira/NNP` or `Mira_NNP`.
final class TaggedWordsReader: RowReader {
  private static let separators = ["###", "##", "@@", "::", "//", "__", "|", "/", "_", "#", "\\", "^", "~"]

  let detection: Detection
  private let source: TextSource
  private let separator: String
  /// How many tags each word has, and which of them is read, from 0.
  private let tagCount: Int
  private let tagIndex: Int

  /// The mark that nearly every word has before a tag, if the lines are sentences and the tags recur.
  static func separator(in lines: [String]) -> String? {
    guard lines.prefix(3).allSatisfy({ $0.utf8.contains(where: "|/_#:@^~\\".utf8.contains) }) else {
      return nil
    }
    let words = lines.flatMap(\.words)
    guard words.count >= 2 * lines.count, words.count >= 3 else { return nil }
    return separators.first { separator in
      let tags = words.compactMap { cells(of: $0, separator: separator, tagCount: 1)?.last }
      guard 20 * tags.count >= 19 * words.count else { return false }
      return tags.share { $0 == "O" || CoNLLReader.hasSpanPrefix($0) } > 0.95
        || tags.share { $0 == $0.uppercased() || $0.utf8.count <= 4 } > 0.8
          && tags.share(where: \.isNumeral) < 0.5 && 2 * Set(tags).count <= tags.count
    }
  }

  init(_ source: TextSource, context: ReadingContext) throws {
    let lines = TextSample(source, context: context).lines
    self.source = source
    separator = Self.separator(in: lines) ?? "|"
    // Slashes and underscores occur in words too, so only bars can part several tags.
    tagCount = max(
      separator == "|" ? lines.flatMap(\.words).map { $0.count { $0 == "|" } }.mode ?? 1 : 1, 1)
    let names = (2...tagCount + 1).map(String.init)
    let given = context.options.tagColumn
    guard let index = given == nil ? tagCount - 1 : names.firstIndex(of: given ?? "") else {
      throw GlossaError(
        "there is no column \((given ?? "").quoted())",
        remedy: "Give \(setting: "tagColumn") \(names.listed(conjunction: "or")).", file: source.name)
    }
    tagIndex = index
    detection = Detection(
      format: .taggedWords, details: ["word\(separator)tag", source.encodingTitle].compactMap { $0 },
      hasTags: true, hasTokens: true)
  }

  func nextBatch() throws -> [DataRow]? {
    try source.nextLines()?.filter { !source.isBlank($0) }.mapInParallel(sentence)
  }

  /// The word, and then its tags.
  private static func cells(of word: String, separator: String, tagCount: Int) -> [String]? {
    var rest = Array(word.utf8)[...]
    var tags: [String] = []
    while tags.count < tagCount {
      guard
        let mark = rest.indices.dropFirst().dropLast(separator.utf8.count).last(where: {
          rest[$0...].starts(with: separator.utf8)
        })
      else { return nil }
      tags.append(rest[(mark + separator.utf8.count)...].text)
      rest = rest[..<mark]
    }
    return [rest.text] + tags.reversed()
  }

  private func sentence(of line: TextSource.Line) -> DataRow {
    var row = DataRow(text: "", location: source.location(of: line))
    var tokens: [String] = []
    var tags: [String] = []
    for word in source.buffer[line.range].text.words {
      guard let cells = Self.cells(of: word, separator: separator, tagCount: tagCount) else {
        row.markDamaged("\(word.quoted()) lacks a tag", remedy: "Write it as word\(separator)tag.")
        return row
      }
      tokens.append(cells[0])
      tags.append(cells[tagIndex + 1])
    }
    row.text = tokens.joined(separator: " ")
    row.fields = [.init("text", .string(row.text))]
    row.tokens = tokens
    row.tags = tags
    return row
  }
}

extension NamedFormat {
  static let taggedWords = NamedFormat("tagged-words", title: "tagged words")
}

extension TextFormat {
  static let taggedWords = TextFormat(.taggedWords) { sample in
    ([nil, .conll, .tsv].contains(sample.promised)) && sample.context.options.delimiter == nil
      && TaggedWordsReader.separator(in: sample.lines) != nil
  } reader: {
    try TaggedWordsReader($0, context: $1)
  }
}
