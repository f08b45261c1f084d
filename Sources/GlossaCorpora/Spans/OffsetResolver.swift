import Glossa

/// Turns the offset spans of one file into marked spans, under the reading of their offsets that fits best.
struct OffsetResolver {
  private let options: ReadingOptions
  private var evidence: OffsetEvidence?

  /// The reading that was taken, once a row has had a span.
  private(set) var reading: OffsetReading?

  init(options: ReadingOptions) { self.options = options }

  mutating func resolve(_ rows: inout [DataRow]) {
    guard rows.indices.contains(where: { rows[$0].offsetSpans != nil }) else { return }
    for index in rows.indices {
      guard let span = rows[index].offsetSpans?.first else { continue }
      if evidence == nil { evidence = OffsetEvidence(presumed: span.presumed, options: options) }
      evidence?.add(rows[index], traits: TextTraits(rows[index].text))
    }
    let readings = evidence?.bestReadings ?? []
    reading = readings.first
    let followsTokens = options.offsetUnit == nil && options.spanEnd == nil
    rows.updateInParallel { row in
      if row.offsetSpans != nil {
        row.placeSpans(
          by: readings.first ?? OffsetReading(), rivals: readings.dropFirst(), followsTokens: followsTokens)
      }
    }
  }
}

extension DataRow {
  fileprivate mutating func placeSpans(
    by reading: OffsetReading, rivals: ArraySlice<OffsetReading>, followsTokens: Bool
  ) {
    let ranges = reading.ranges(in: self)
    let traits = TextTraits(text)
    if let rival = rivals.first(where: {
      $0.simplified(for: traits) != reading.simplified(for: traits) && $0.ranges(in: self) != ranges
    }) {
      note(.doubtfulOffsets, "read in \(reading), not in \(rival)")
    }
    if reading.unit == .words, tokens == nil, !ranges.isEmpty { note(.wordOffsets) }
    var placed: [MarkedSpan] = []
    let text = text
    for (span, counted) in zip(offsetSpans ?? [], ranges) {
      let range = followsTokens ? span.rangeOfTokens ?? counted : counted
      if let range, range != counted {
        note(.driftedSpan, text.withBytes { $0.string(range.prefix(400)) }.quoted())
      }
      guard let range, !span.label.isBlank else {
        return markDamaged(
          "the span \(span.start)–\(span.end) (\(span.label.quoted())) "
            + (range == nil
              ? "does not fit the text \(text.quoted(limit: 30)) in \(reading)" : "has no label"),
          remedy:
            "Correct it, or say what the offsets count with \(setting: "offsetUnit") and \(setting: "spanEnd")."
        )
      }
      text.withBytes { bytes in
        if let said = span.text, !bytes.holds(said, at: range) {
          return note(
            .misplacedSpan,
            "\(said.quoted()) stands at the offsets of \(bytes.string(range.prefix(400)).quoted())")
        }
        let isSwapped = span.otherString.map {
          !bytes.holds($0, at: range) && bytes.holds(span.label, at: range)
        }
        placed.append(
          MarkedSpan(range: range, label: isSwapped == true ? span.otherString ?? "" : span.label))
      }
    }
    offsetSpans = nil
    setSpans(placed)
  }
}

extension Concern {
  static let doubtfulOffsets = Concern(
    "doubtful_offsets", "text",
    "with offsets that fit two readings alike; \(setting: "offsetUnit") and \(setting: "spanEnd") choose one")
  static let driftedSpan = Concern(
    "drifted_span", "span", "placed by the row's tokens, whose offsets do not fit the text")
  static let wordOffsets = Concern(
    "word_offsets", "text", "with offsets that count words, which were taken to end at white space only")
  static let misplacedSpan = Concern(
    "misplaced_span", "span",
    "left out for offsets that do not match the span's own text; check \(setting: "offsetUnit")")
}
