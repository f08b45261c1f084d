import Glossa

/// Joins spans that were marked word by word, under labels such as `B-PER` and `I-PER`.
struct SpanPieces {
  /// Whether the file's labels have such prefixes, once that has been seen.
  private var arePrefixed = false

  mutating func join(in rows: inout [DataRow]) {
    let marked = rows.indices.filter { rows[$0].spans?.isEmpty == false }
    if !arePrefixed { arePrefixed = Self.arePrefixed(marked.map { rows[$0].spans?.map(\.label) ?? [] }) }
    guard arePrefixed else { return }
    for index in marked { rows[index].spans = Self.joined(rows[index].spans ?? [], in: rows[index].text) }
  }

  /// "S-Bahn" and "B-Movie" are labels of their own, so most labels must have a prefix, and one must be `B`.
  private static func arePrefixed(_ labels: [[String]]) -> Bool {
    labels.joined().contains { $0.hasPrefix("B-") || $0.hasPrefix("B_") }
      && [.iob1, .iob2, .bilou].contains(TagScheme(detectingIn: labels).kind)
  }

  private static func joined(_ pieces: [MarkedSpan], in text: String) -> [MarkedSpan] {
    let scheme = TagScheme(.bilou)
    var spans: [MarkedSpan] = []
    var isOpen = false
    text.withBytes { bytes in
      for piece in pieces {
        guard let (position, label) = scheme.meaning(of: piece.label) else {
          isOpen = false
          continue
        }
        let isWhole = label == piece.label || label.isEmpty
        if isOpen, !isWhole, !position.opensSpan, let last = spans.last, last.label == label,
          !bytes.string(last.range.upperBound..<piece.range.lowerBound).contains(where: \.isLetter)
        {
          spans[spans.count - 1].range = last.range.lowerBound..<piece.range.upperBound
        } else {
          spans.append(MarkedSpan(range: piece.range, label: isWhole ? piece.label : label))
        }
        isOpen = !position.closesSpan
      }
    }
    return spans
  }
}
