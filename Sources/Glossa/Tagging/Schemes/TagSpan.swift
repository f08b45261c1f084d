/// A run of tokens that tags mark as one thing, such as a name.
public struct TagSpan: Hashable, Sendable {
  /// What the span is, with no scheme's prefix: `PER` for the tags `B-PER` and `I-PER`.
  public var label: String

  /// The positions of the span's tokens in their sentence.
  public var tokens: Range<Int>

  /// Creates a span with `label` over the tokens at the given positions.
  public init(label: String, tokens: Range<Int>) {
    self.label = label
    self.tokens = tokens
  }

  /// Whether `previous` has the same label and ends just where this span starts.
  package func followsTwin(_ previous: TagSpan?) -> Bool {
    previous?.tokens.upperBound == tokens.lowerBound && previous?.label == label
  }
}

/// Where a token stands in its span.
package enum SpanPosition: Int, CaseIterable, Codable, Sendable {
  case first, middle, last, only

  /// The position of the token at `index` in a span over `tokens`.
  package init(of index: Int, in tokens: Range<Int>) {
    switch (index == tokens.lowerBound, index == tokens.upperBound - 1) {
    case (true, true): self = .only
    case (true, false): self = .first
    case (false, true): self = .last
    case (false, false): self = .middle
    }
  }

  package var opensSpan: Bool { self == .first || self == .only }
  package var closesSpan: Bool { self == .last || self == .only }
}
