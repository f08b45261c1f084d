/// What a tagger found in a text.
public struct TaggedText: Sendable {
  /// A token and its tag.
  public struct Token: Sendable, Equatable {
    /// The token as it reads.
    public let text: String
    /// Where the token stands in the text.
    public let range: Range<String.Index>
    /// The tag, as the training data writes it.
    public internal(set) var tag: String
    /// The probability that the tag is right, from 0 to 1.
    public internal(set) var probability: Double
  }

  /// A run of tokens that is one thing, such as a name.
  public struct Span: Sendable, Equatable {
    /// The span as it reads.
    public let text: String
    /// Where the span stands in the text.
    public let range: Range<String.Index>
    /// The positions of the span's tokens in ``TaggedText/tokens``.
    public let tokens: Range<Int>
    /// What the span is, with no scheme's prefix.
    public let label: String
    /// The probability that a span has just this start, end and label, from 0 to 1.
    public let probability: Double

    /// This span of a part of a text, as a span of the whole, where `count` tokens stand before that part.
    package func shifted(byTokens count: Int) -> Span {
      Span(
        text: text, range: range, tokens: tokens.lowerBound + count..<tokens.upperBound + count, label: label,
        probability: probability)
    }
  }

  /// Every token, in order.
  public private(set) var tokens: [Token]

  /// The spans, in order. There are none where tags are plain, as parts of speech are.
  public private(set) var spans: [Span] = []

  package let segments: SegmentedText
  package let scheme: TagScheme

  /// The text that was tagged, into which all ranges point.
  public var text: String { segments.text }

  /// The positions in ``tokens`` of each sentence's tokens.
  public var sentences: [Range<Int>] { segments.sentences }

  init(_ segments: SegmentedText, scheme: TagScheme, tags: [(String, Float)], spans: [(TagSpan, Float)]) {
    self.segments = segments
    self.scheme = scheme
    tokens = tags.enumerated().map { index, tag in
      Token(
        text: segments.tokens[index], range: segments.ranges[index], tag: tag.0, probability: Double(tag.1))
    }
    self.spans = spans.map { span($0.0, probability: Double($0.1)) }
  }

  /// Returns this without the spans that are less probable than `threshold`.
  ///
  /// Their tokens get the outside tag, with the probability that the span is wrong.
  public func droppingSpans(below threshold: Double) -> TaggedText {
    var result = self
    result.replaceSpans(with: spans.filter { $0.probability >= threshold })
    return result
  }

  /// Returns this with a gazetteer's terms in place of whatever they overlap, each with probability 1.
  ///
  /// Where tags are plain, every token of a term gets the term's label as its tag.
  public func overridden(by gazetteer: Gazetteer) -> TaggedText {
    var result = self
    let terms = gazetteer.spans(in: segments).map { span($0, probability: 1) }
    var isListed = [Bool](repeating: false, count: tokens.count)
    for term in terms {
      isListed.replaceSubrange(term.tokens, with: repeatElement(true, count: term.tokens.count))
    }
    if scheme.marksSpans {
      let kept = spans.filter { !isListed[$0.tokens].contains(true) }
      result.replaceSpans(with: (kept + terms).sorted { $0.tokens.lowerBound < $1.tokens.lowerBound })
    }
    for term in terms {
      for token in term.tokens {
        if !scheme.marksSpans { result.tokens[token].tag = term.label }
        result.tokens[token].probability = 1
      }
    }
    return result
  }

  private func span(_ span: TagSpan, probability: Double) -> Span {
    Span(
      text: segments.text(of: span.tokens), range: segments.range(of: span.tokens), tokens: span.tokens,
      label: span.label, probability: probability)
  }

  private mutating func replaceSpans(with others: [Span]) {
    guard scheme.marksSpans, others != spans else { return }
    let tags = scheme.tags(
      for: others.map { TagSpan(label: $0.label, tokens: $0.tokens) }, tokenCount: tokens.count)
    for span in spans {
      for token in span.tokens where tags[token] == scheme.outsideTag {
        tokens[token].probability = 1 - span.probability
      }
    }
    for token in tokens.indices { tokens[token].tag = tags[token] }
    spans = others
  }
}
