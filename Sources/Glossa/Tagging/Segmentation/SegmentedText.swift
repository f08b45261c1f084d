/// A text cut into sentences and tokens.
package struct SegmentedText: Sendable {
  package let text: String
  package private(set) var tokens: [String] = []
  package private(set) var ranges: [Range<String.Index>] = []
  /// The tokens of each sentence. None is empty.
  package private(set) var sentences: [Range<Int>] = []
  /// Whether tags or references stand in `text` between or in place of the tokens' characters.
  private var hasMarkup = false

  /// One sentence of given tokens. Its text is the tokens with a space between each two.
  package init(tokens: [String]) {
    var start = 0
    let offsets = tokens.map { token in
      defer { start += token.utf8.count + 1 }
      return start..<start + token.utf8.count
    }
    self.init(tokens.joined(separator: " "), tokens: tokens, checkedOffsets: offsets)
  }

  /// One sentence of given tokens at the given UTF-8 offsets of `text`, unless those are out of place.
  package init?(_ text: String, tokens: [String], at offsets: [Range<Int>]) {
    let isInOrder = zip(offsets, offsets.dropFirst()).allSatisfy {
      $0.lowerBound <= $1.lowerBound && $0.upperBound <= $1.upperBound
    }
    guard offsets.count == tokens.count, isInOrder, offsets.first?.lowerBound ?? 0 >= 0,
      offsets.last?.upperBound ?? 0 <= text.utf8.count
    else { return nil }
    self.init(text, tokens: tokens, checkedOffsets: offsets)
  }

  /// One sentence whose tokens are what stands between spaces, tabs and line breaks.
  package init(cuttingAtSpaces text: String) {
    let bytes = Array(text.utf8)
    let pieces = bytes.split { $0 <= 0x20 }
    self.init(
      text, tokens: pieces.map { String(decoding: $0, as: UTF8.self) }, checkedOffsets: pieces.map(\.indices))
  }

  private init(_ text: String, tokens: [String], checkedOffsets: [Range<Int>]) {
    var offsets = UTF8Offsets(in: text)
    (self.text, self.tokens) = (text, tokens)
    ranges = checkedOffsets.map { offsets.range($0) }
    sentences = tokens.isEmpty ? [] : [tokens.indices]
  }

  package init(_ text: String, markup: Markup, rules: TokenizationRules) {
    self.text = text
    var (copy, html) = (text, HTMLText())
    copy.withUTF8 { source in
      hasMarkup = markup == .html && html.read(source)
      if hasMarkup {
        html.bytes.withUnsafeBufferPointer { cut($0, rules: rules, source: html.source(of:)) }
      } else {
        cut(source, rules: rules) { $0 }
      }
    }
  }

  private mutating func cut(
    _ bytes: UnsafeBufferPointer<UInt8>, rules: TokenizationRules, source: (Range<Int>) -> Range<Int>
  ) {
    let cuts = TokenCutter.tokens(in: bytes, rules: rules)
    var offsets = UTF8Offsets(in: text)
    tokens = cuts.map { String(decoding: bytes[$0], as: UTF8.self) }
    ranges = cuts.map { offsets.range(source($0)) }
    var (first, next) = (0, 0)
    for sentence in SentenceBreaks(bytes).sentences {
      while next < cuts.count, cuts[next].upperBound <= sentence.upperBound { next += 1 }
      // A sentence cannot end inside a token, as in "Yahoo!Mail".
      guard next > first, next == cuts.count || cuts[next].lowerBound >= sentence.upperBound else { continue }
      sentences.append(first..<next)
      first = next
    }
    if first < cuts.count { sentences.append(first..<cuts.count) }
  }

  package var tokensBySentence: [[String]] { sentences.map { Array(tokens[$0]) } }

  /// Where a run of at least one token stands in `text`.
  func range(of run: Range<Int>) -> Range<String.Index> {
    ranges[run.lowerBound].lowerBound..<ranges[run.upperBound - 1].upperBound
  }

  /// A run of at least one token as it reads.
  func text(of run: Range<Int>) -> String {
    guard hasMarkup else { return String(text[range(of: run)]) }
    return run.dropFirst().reduce(into: tokens[run.lowerBound]) { text, token in
      text += (ranges[token - 1].upperBound < ranges[token].lowerBound ? " " : "") + tokens[token]
    }
  }
}
