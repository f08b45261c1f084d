/// Where a text's tokens and sentences stand, before any token is copied out of it.
///
/// A tagged token takes hundreds of bytes and a cut takes sixteen, so a long text is cut whole and then tagged in
/// parts. Taggers read one sentence at a time, so the parts get the answers that the whole would.
package struct TextCuts: Sendable {
  package let text: String
  /// The text without its markup, if it has any.
  private let html: HTMLText?
  /// Each token's bytes in the text without markup.
  private let tokens: [Range<Int>]
  /// The tokens of each sentence. None is empty.
  private let sentences: [Range<Int>]

  /// A sentence with more tokens is read as several, since a tagger's lattice takes kilobytes a token.
  package static let longestSentence = 50_000

  package init(_ text: String, markup: Markup, rules: TokenizationRules) {
    var copy = text
    var reader = HTMLText()
    let hasMarkup = markup == .html && copy.withUTF8 { reader.read($0) }
    func cut(_ bytes: UnsafeBufferPointer<UInt8>) -> (tokens: [Range<Int>], sentences: [Range<Int>]) {
      let tokens = TokenCutter.tokens(in: bytes, rules: rules)
      return (tokens, Self.sentences(of: tokens, within: SentenceBreaks(bytes).sentences))
    }
    let found = hasMarkup ? reader.bytes.withUnsafeBufferPointer(cut) : copy.withUTF8(cut)
    self.text = text
    html = hasMarkup ? reader : nil
    tokens = found.tokens
    sentences = found.sentences
  }

  /// One sentence whose tokens are what stands between spaces, tabs and line breaks.
  package init(cuttingAtSpaces text: String) {
    var copy = text
    self.text = text
    html = nil
    tokens = copy.withUTF8 { bytes in bytes.indices.split { bytes[$0] <= 0x20 } }
    sentences = Self.bounded(tokens.indices)
  }

  package var tokenCount: Int { tokens.count }

  /// The whole text, with its tokens copied out.
  package var segments: SegmentedText {
    var offsets = UTF8Offsets(in: text)
    return segments(of: sentences[...], offsets: &offsets)
  }

  /// Hands `body` what `answer` makes of each run of sentences, in order. Several runs are answered at once.
  ///
  /// Every part has the whole text, and its ranges point into that.
  package func forEachPart<Answer>(
    ofAbout tokenCount: Int = 20_000, answer: (SegmentedText) -> Answer, _ body: (Answer) -> Void
  ) {
    var offsets = UTF8Offsets(in: text)
    var rest = sentences[...]
    while !rest.isEmpty {
      var parts: [SegmentedText] = []
      while parts.count < Parallel.threadCount, let start = rest.first?.lowerBound {
        let part = rest.prefix { $0.lowerBound - start < tokenCount }
        parts.append(segments(of: part, offsets: &offsets))
        rest = rest.dropFirst(part.count)
      }
      Parallel.map(parts.count) { answer(parts[$0]) }.forEach(body)
    }
  }

  /// `tokens` as one sentence, or as several if they are too many, or as none if there are none.
  static func bounded(_ tokens: Range<Int>) -> [Range<Int>] {
    stride(from: tokens.lowerBound, to: tokens.upperBound, by: longestSentence).map {
      $0..<min($0 + longestSentence, tokens.upperBound)
    }
  }

  private func segments(of run: ArraySlice<Range<Int>>, offsets: inout UTF8Offsets) -> SegmentedText {
    let first = run.first?.lowerBound ?? 0
    let cuts = tokens[first..<(run.last?.upperBound ?? 0)]
    func spell(_ bytes: UnsafeBufferPointer<UInt8>) -> [String] {
      cuts.map { String(decoding: bytes[$0], as: UTF8.self) }
    }
    var copy = text
    return SegmentedText(
      text, tokens: html?.bytes.withUnsafeBufferPointer(spell) ?? copy.withUTF8(spell),
      ranges: cuts.map { offsets.range(html?.source(of: $0) ?? $0) },
      sentences: run.map { $0.lowerBound - first..<$0.upperBound - first }, hasMarkup: html != nil)
  }

  /// Groups tokens by the bytes that each sentence takes.
  private static func sentences(of tokens: [Range<Int>], within spans: [Range<Int>]) -> [Range<Int>] {
    var sentences: [Range<Int>] = []
    var first = 0
    var next = 0
    for span in spans {
      while next < tokens.count, tokens[next].upperBound <= span.upperBound { next += 1 }
      // A sentence cannot end inside a token, as in "Yahoo!Mail".
      guard next > first, next == tokens.count || tokens[next].lowerBound >= span.upperBound else { continue }
      if next - first > longestSentence {
        sentences += bounded(first..<next)
      } else {
        sentences.append(first..<next)
      }
      first = next
    }
    return sentences + bounded(first..<tokens.count)
  }
}
