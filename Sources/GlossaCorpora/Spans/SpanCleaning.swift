import Glossa

extension DataRow {
  /// Sets the spans, trimmed of white space and in order, and notes each one that it changes or leaves out.
  ///
  /// Of spans that overlap, the longest stays; of equally long ones, the first in the file.
  mutating func setSpans(_ given: [MarkedSpan]) {
    spans = text.withBytes { bytes in
      func title(_ span: MarkedSpan) -> String {
        "\(bytes.string(span.range.prefix(400)).quoted()) (\(span.label))"
      }
      var trimmed: [MarkedSpan] = []
      for span in given {
        let range = bytes.trimming(span.range)
        if range != span.range || range.isEmpty {
          note(range.isEmpty ? .emptySpan : .trimmedSpan, title(span))
        }
        if !range.isEmpty { trimmed.append(MarkedSpan(range: range, label: span.label)) }
      }
      if zip(trimmed, trimmed.dropFirst()).allSatisfy({ $0.range.upperBound <= $1.range.lowerBound }) {
        return trimmed
      }

      var kept: [MarkedSpan] = []
      var isTaken = [Bool](repeating: false, count: bytes.count)
      for span in trimmed.sorted(by: { $0.range.count > $1.range.count }) {
        // No span that is kept so far is shorter, so one that overlaps this covers one of its ends.
        if isTaken[span.range.lowerBound] || isTaken[span.range.upperBound - 1] {
          note(.overlappingSpan, title(span))
        } else {
          for offset in span.range { isTaken[offset] = true }
          kept.append(span)
        }
      }
      return kept.sorted { $0.range.lowerBound < $1.range.lowerBound }
    }
  }
}

extension Concern {
  static let trimmedSpan = Concern("trimmed_span", "span", "trimmed of white space at an edge")
  static let emptySpan = Concern("empty_span", "span", "with no text left out")
  static let overlappingSpan = Concern(
    "overlapping_span", "span", "left out for overlapping another; the longest stays, or the first of equals")
}
