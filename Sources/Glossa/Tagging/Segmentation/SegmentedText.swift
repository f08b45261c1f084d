/// A text cut into sentences and tokens.
package struct SegmentedText: Sendable {
  package let text: String
  package let tokens: [String]
  package let ranges: [Range<String.Index>]
  /// The tokens of each sentence. None is empty.
  package let sentences: [Range<Int>]
  /// The only labels that a tagger may give these tokens, if it may not give all.
  private(set) var allowedLabels: Set<String>?
  /// Whether tags or references stand in `text` between or in place of the tokens' characters.
  private let hasMarkup: Bool

  init(
    _ text: String, tokens: [String], ranges: [Range<String.Index>], sentences: [Range<Int>], hasMarkup: Bool
  ) {
    self.text = text
    self.tokens = tokens
    self.ranges = ranges
    self.sentences = sentences
    self.hasMarkup = hasMarkup
  }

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

  private init(_ text: String, tokens: [String], checkedOffsets: [Range<Int>]) {
    var offsets = UTF8Offsets(in: text)
    self.init(
      text, tokens: tokens, ranges: checkedOffsets.map { offsets.range($0) },
      sentences: TextCuts.bounded(tokens.indices), hasMarkup: false)
  }

  package init(_ text: String, markup: Markup, rules: TokenizationRules) {
    self = TextCuts(text, markup: markup, rules: rules).segments
  }

  /// This text, for a tagger to give only these labels; or any, if they are nil.
  package func allowing(_ labels: Set<String>?) -> SegmentedText {
    var text = self
    text.allowedLabels = labels
    return text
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
