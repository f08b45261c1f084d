import Glossa

/// The tokens that a row lists with offsets of their own, as Prodigy's rows do.
///
/// A program that makes such a list often counts one space after every token, so that the offsets of tokens and
/// spans drift from the text together. The tokens' texts still tell where a span stands.
struct ListedTokens {
  private let items: [JSONValue]
  /// Where each token stands in the text, in UTF-8 offsets.
  private let ranges: [Range<Int>]

  /// Fails unless the row lists tokens that make up its text.
  init?(of row: DataRow) {
    guard let items = row.fields.first(where: { $0.key == "tokens" })?.value.array,
      items.first?["start"] != nil, case let texts = items.compactMap({ $0["text"]?.string }),
      texts.count == items.count, let ranges = TokenAlignment.ranges(of: texts, in: row.text)
    else { return nil }
    self.items = items
    self.ranges = ranges
  }

  /// The range of the tokens that `item` names by position, if they have the offsets of its `span`.
  func range(of span: OffsetSpan, in item: JSONValue) -> Range<Int>? {
    guard let (first, end) = item.members.flatMap({ SpanObject($0).tokenPositions }),
      items.indices.contains(first), first <= end, items[first]["start"]?.integer == span.start
    else { return nil }
    // Tools differ on whether the second position is that of the last token or of the next.
    let last = [end, end - 1].first {
      (first..<items.count).contains($0) && items[$0]["end"]?.integer == span.end
    }
    return last.map { ranges[first].lowerBound..<ranges[$0].upperBound }
  }
}
