import Glossa

/// A span that is given by its text and its label alone, as in `{"text": "Oslo", "type": "LOC"}`.
struct QuotedSpan {
  /// The most bytes that are searched for one row's spans, so that a long text takes no quadratic time.
  private static let searchLimit = 100_000_000

  let text: String
  private let label: String
  /// Which occurrence of the text is meant, from 0, if the file says.
  private let occurrence: Int?

  init?(_ item: JSONValue) {
    guard let members = item.members, case let object = SpanObject(members), object.places(depth: 2).isEmpty
    else { return nil }
    let labels = object.labels(isExpected: true)
    let named = members.first {
      ColumnRole.text.rank(of: $0.key) ?? .max <= 1 || OffsetSpan.quoteKeys.contains($0.key)
    }
    // In `{"entity": "Oslo", "type": "LOC"}`, the text stands under a label's name.
    let mention = labels.count > 1 ? (item["entity"] ?? item["name"])?.string : nil
    guard let text = (named?.value.string ?? mention)?.trimmed, !text.isEmpty,
      let label = labels.first(where: { $0 != mention || named != nil }), !label.isBlank
    else { return nil }
    self.text = text
    self.label = label
    occurrence = item["matchIndex"]?.integer
  }

  /// Places each span at the first whole-word occurrence of its text that no other has taken, and returns those
  /// that have none apart.
  static func place(_ quoted: [QuotedSpan], in text: String) -> (placed: [MarkedSpan], missing: [QuotedSpan])
  {
    text.withBytes { bytes in
      var placed: [MarkedSpan] = []
      var missing: [QuotedSpan] = []
      var taken = Set<Range<Int>>()
      var allowance = searchLimit
      for span in quoted {
        var found: [Range<Int>] = []
        var start = 0
        while allowance > 0, let position = bytes.position(of: span.text, from: start) {
          start = position + span.text.utf8.count
          found.append(position..<start)
        }
        allowance -= min(allowance, bytes.count)
        let free = found.filter { !taken.contains($0) }
        let counted = span.occurrence.flatMap { found.indices.contains($0) ? found[$0] : nil }
        guard let range = counted ?? free.first(where: bytes.hasWholeWords) ?? free.first else {
          missing.append(span)
          continue
        }
        taken.insert(range)
        placed.append(MarkedSpan(range: range, label: span.label))
      }
      return (placed, missing)
    }
  }
}

extension Concern {
  static let unfoundSpan = Concern(
    "unfound_span", "span", "with no offsets left out, for not being found in the text")
}
