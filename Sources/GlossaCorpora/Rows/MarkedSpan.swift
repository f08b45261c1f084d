/// A labelled stretch of a text, such as a product's name.
public struct MarkedSpan: Hashable, Sendable {
  /// Where the span stands in its text, in UTF-8 offsets.
  public var range: Range<Int>

  /// What the span is.
  public var label: String

  /// Creates a span over the given UTF-8 offsets.
  public init(range: Range<Int>, label: String) {
    self.range = range
    self.label = label
  }

  /// Creates a span over a range of `text`.
  public init(range: Range<String.Index>, in text: String, label: String) {
    let start = text.utf8.distance(from: text.startIndex, to: range.lowerBound)
    self.init(range: start..<start + text.utf8[range].count, label: label)
  }
}
