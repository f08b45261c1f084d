import Glossa

/// A way to write a tag on each word, as in `Mira|B-PER`, `Mira|NNP|B-PER`, `Mira/NNP` or `Mira(NNP)`.
struct TaggedWords {
  private static let separators =
    ["###", "##", "@@", "::", "//", "__", "|", "/", "_", "#", "\\", "^", "~"] + brackets.keys.sorted()
  /// The separators that open a bracket, and what closes each.
  private static let brackets = ["(": ")", "[": "]", "{": "}", "<": ">"]

  var separator = "|"
  /// How many tags each word has, and which of them is read, from 0.
  var tagCount = 1
  var tagIndex = 0

  /// "word/tag".
  var title: String { "word\(separator)tag\(closing)" }

  private var closing: String { Self.brackets[separator] ?? "" }

  /// The way in which nearly every word of `texts` is written, if they are sentences and the tags recur.
  static func detected(in texts: [String]) -> TaggedWords? {
    guard texts.prefix(3).allSatisfy({ $0.utf8.contains(where: "|/_#:@^~\\([{<".utf8.contains) }) else {
      return nil
    }
    let words = texts.flatMap(\.words)
    guard words.count >= 2 * texts.count, words.count >= 3 else { return nil }
    let found = separators.first { separator in
      let tags = words.compactMap { TaggedWords(separator: separator).cells(of: $0)?.last }
      guard 20 * tags.count >= 19 * words.count else { return false }
      return tags.share { $0 == "O" || $0.hasSpanPrefix } > 0.95
        || tags.share(where: isCode) > 0.8
          && tags.share(where: \.isNumeral) < 0.5 && 2 * Set(tags).count <= tags.count
    }
    return found.map { TaggedWords(separator: $0, words: words) }
  }

  /// Whether a tag is written as those of tag sets are: `NNP`, `adj` or `ncms000`.
  private static func isCode(_ tag: String) -> Bool {
    tag == tag.uppercased() || tag.utf8.count <= 4
      || tag.utf8.count <= 8 && tag.utf8.contains(where: \.isDigit)
  }

  /// Takes the tags off the words of the row's text, and sets its tokens and tags.
  func parse(_ row: inout DataRow) {
    var tokens: [String] = []
    var tags: [String] = []
    for word in row.text.words {
      guard let cells = cells(of: word) else {
        return row.markDamaged("\(word.quoted()) lacks a tag", remedy: "Write it as \(title).")
      }
      tokens.append(cells[0])
      tags.append(cells[tagIndex + 1])
    }
    row.text = tokens.joined(separator: " ")
    row.tokens = tokens
    row.tags = tags
  }

  /// The word, and then its tags.
  private func cells(of word: String) -> [String]? {
    let closing = closing.utf8
    guard closing.isEmpty || word.utf8.last == closing.last else { return nil }
    var rest = Array(word.utf8).dropLast(closing.count)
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
    // `[Mira](PER)` is a span that is marked inline.
    if separator == "(", rest.count > 1, rest.last == UInt8(ascii: "]") { return nil }
    return [rest.text] + tags.reversed()
  }
}

extension TaggedWords {
  /// Reads the last of as many tags as most of `words` have.
  init(separator: String, words: [String]) {
    // Slashes and underscores occur in words too, so only bars can part several tags.
    let count = max(separator == "|" ? words.map { $0.count { $0 == "|" } }.mode ?? 1 : 1, 1)
    self.init(separator: separator, tagCount: count, tagIndex: count - 1)
  }
}

extension String {
  /// Whether this tag starts as those of IOB, BILOU and BIOES do.
  var hasSpanPrefix: Bool { ["B-", "I-", "L-", "U-", "E-", "S-"].contains(where: hasPrefix) }
}
