/// The way in which a corpus's tags mark spans, if they do.
///
/// ```swift
/// let scheme = TagScheme(detectingIn: [["B-PER", "I-PER", "O"]])
/// scheme.kind  // .iob2
/// scheme.spans(in: ["O", "B-PER", "I-PER"])  // [TagSpan(label: "PER", tokens: 1..<3)]
/// ```
public struct TagScheme: Hashable, Codable, Sendable {
  /// A family of schemes.
  public enum Kind: String, CaseIterable, Codable, Sendable {
    /// Each tag describes its own token, as parts of speech do. There are no spans.
    case plain
    /// A run of equal tags is a span, unless they are the outside tag.
    case bare
    /// Spans are tagged `I-`; `B-` only parts a span from a neighbour with the same label.
    case iob1
    /// Every span starts with `B-` and goes on with `I-`.
    case iob2
    /// A span's last token and a span of one token have prefixes of their own, as in BILOU or BIOES.
    case bilou
  }

  /// The scheme's family.
  public let kind: Kind

  /// The tag of tokens outside every span. Plain tags make no use of it.
  public let outsideTag: String

  /// The prefixes that the corpus writes.
  let prefixes: SpanPrefixes

  /// Creates a scheme that writes its family's usual prefixes.
  public init(_ kind: Kind, outsideTag: String = "O") {
    self.init(kind, outsideTag: outsideTag, prefixes: SpanPrefixes(usualFor: kind))
  }

  init(_ kind: Kind, outsideTag: String, prefixes: SpanPrefixes) {
    self.kind = kind
    self.outsideTag = outsideTag
    self.prefixes = prefixes
  }

  /// Whether tags mark spans.
  public var marksSpans: Bool { kind != .plain }

  /// Returns the spans that one sentence's tags mark, in order.
  ///
  /// Ill-formed tags are read as the CoNLL script `conlleval` reads them: a tag that cannot continue the
  /// span before it starts a new one.
  public func spans(in tags: [String]) -> [TagSpan] {
    guard marksSpans else { return [] }
    var spans: [TagSpan] = []
    var isOpen = false
    for (index, tag) in tags.enumerated() {
      guard let (position, label) = meaning(of: tag) else {
        isOpen = false
        continue
      }
      if isOpen, !position.opensSpan, let last = spans.last, last.label == label {
        spans[spans.count - 1].tokens = last.tokens.lowerBound..<index + 1
      } else {
        spans.append(TagSpan(label: label, tokens: index..<index + 1))
      }
      isOpen = !position.closesSpan
    }
    return spans
  }

  /// Returns the tags that mark `spans` in a sentence of `tokenCount` tokens.
  ///
  /// The spans must be in order and must not overlap. What lies outside the sentence is left out.
  public func tags(for spans: [TagSpan], tokenCount: Int) -> [String] {
    var tags = [String](repeating: outsideTag, count: max(tokenCount, 0))
    var previous: TagSpan?
    for span in spans {
      let touchesTwin = span.followsTwin(previous)
      for index in span.tokens.clamped(to: tags.indices) {
        let position = SpanPosition(of: index, in: span.tokens)
        tags[index] = tag(at: position, label: span.label, touchingTwin: touchesTwin)
      }
      previous = span
    }
    return tags
  }

  /// Whether one sentence's tags are just what this scheme writes for the spans that they mark.
  package func isWellFormed(_ tags: [String]) -> Bool {
    !marksSpans || self.tags(for: spans(in: tags), tokenCount: tags.count) == tags
  }

  /// The tag of a token in a span, which may directly follow a twin: a span with the same label.
  package func tag(at position: SpanPosition, label: String, touchingTwin: Bool = false) -> String {
    switch kind {
    case .plain, .bare: label
    case .iob1: prefixes.tag(at: touchingTwin ? position : .middle, label: label)
    case .iob2, .bilou: prefixes.tag(at: position, label: label)
    }
  }

  /// What some tags tell apart, in alphabetical order: the labels of their spans, or else the tags themselves.
  package func classes(of tags: [String]) -> [String] {
    Set(marksSpans ? tags.compactMap { meaning(of: $0)?.label } : tags).sorted()
  }

  /// What `tag` says of its token, or `nil` for the outside tag. A tag with no prefix continues a span.
  package func meaning(of tag: String) -> (position: SpanPosition, label: String)? {
    guard tag != outsideTag else { return nil }
    guard kind != .plain, kind != .bare, let parts = PrefixedTag(tag) else { return (.middle, tag) }
    return (parts.position, parts.label)
  }
}

extension TagScheme: CustomStringConvertible {
  /// The scheme as a phrase, such as "IOB2 spans".
  public var description: String {
    switch kind {
    case .plain: "plain tags"
    case .bare: "spans with no prefix and the outside tag \"\(outsideTag)\""
    case .iob1: "IOB1 spans"
    case .iob2: "IOB2 spans"
    case .bilou: prefixes.last == "E" ? "BIOES spans" : "BILOU spans"
    }
  }
}
