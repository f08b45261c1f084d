import Glossa

/// Turns offset spans into marked spans, finding out what one file's offsets count.
///
/// Code points and UTF-16 units agree until a text has an emoji or another character beyond U+FFFF. In rows
/// where they differ, each unit is scored by how well the spans fit under it, and the scores add up over the
/// file.
struct OffsetResolver {
  private let givenUnit: ReadingOptions.OffsetUnit?
  private var evidenceForUTF16 = 0

  init(unit: ReadingOptions.OffsetUnit?) { givenUnit = unit }

  var unit: ReadingOptions.OffsetUnit { givenUnit ?? (evidenceForUTF16 > 0 ? .utf16 : .codePoints) }

  mutating func resolve(_ rows: inout [DataRow]) {
    let pending = rows.indices.filter { rows[$0].offsetSpans != nil }
    var doubtful: [Int] = []
    for index in pending where givenUnit == nil && rows[index].text.utf8.contains(where: { $0 >= 0xF0 }) {
      let row = rows[index]
      let (byPoints, byUnits) = (Self.ranges(in: row, unit: .codePoints), Self.ranges(in: row, unit: .utf16))
      guard byPoints != byUnits else { continue }
      evidenceForUTF16 += Self.fit(of: byUnits, in: row) - Self.fit(of: byPoints, in: row)
      doubtful.append(index)
    }
    for index in doubtful where evidenceForUTF16 == 0 { rows[index].note(.doubtfulOffsets) }
    for index in pending { place(&rows[index]) }
  }

  private func place(_ row: inout DataRow) {
    var placed: [MarkedSpan] = []
    let text = row.text
    for (span, range) in zip(row.offsetSpans ?? [], Self.ranges(in: row, unit: unit)) {
      guard let range, !span.label.isBlank else {
        return row.markDamaged(
          "the span \(span.start)–\(span.end) (\(span.label.quoted())) "
            + (range == nil
              ? "does not fit the text \(text.quoted(limit: 30)) in \(unit.rawValue)" : "has no label"),
          remedy: "Correct it, or name the offsets' unit with \(setting: "offsetUnit").")
      }
      if let said = span.text, case let found = text.withBytes({ $0.string(range) }),
        found.trimmed != said.trimmed
      {
        row.note(.misplacedSpan, "\(said.quoted()) stands at the offsets of \(found.quoted())")
      } else {
        placed.append(MarkedSpan(range: range, label: span.label))
      }
    }
    row.offsetSpans = nil
    row.setSpans(placed)
  }

  /// Each span's UTF-8 range if offsets count `unit`, or `nil` where it leaves the text or cuts a character.
  private static func ranges(in row: DataRow, unit: ReadingOptions.OffsetUnit) -> [Range<Int>?] {
    guard let spans = row.offsetSpans, !spans.isEmpty else { return [] }
    var positions: [Int?] = []
    for (position, byte) in row.text.utf8.enumerated() {
      if !byte.isContinuation { positions.append(position) }
      if unit == .utf16 ? byte >= 0xF0 : unit == .utf8 && byte.isContinuation { positions.append(nil) }
    }
    positions.append(row.text.utf8.count)
    return spans.map { span in
      guard 0 <= span.start, span.start <= span.end, span.end < positions.count,
        let start = positions[span.start], let end = positions[span.end]
      else { return nil }
      return start..<end
    }
  }

  /// Points for matching the text that the tool recorded, and for edges that fall on the edges of words.
  private static func fit(of ranges: [Range<Int>?], in row: DataRow) -> Int {
    row.text.withBytes { bytes in
      func isInWord(_ position: Int) -> Bool {
        guard position < bytes.count else { return false }
        let character = Character(bytes.scalar(at: position).value)
        return character.isLetter || character.isNumber
      }
      func isInWord(before position: Int) -> Bool {
        bytes[..<position].lastIndex { !$0.isContinuation }.map { isInWord($0) } ?? false
      }
      return zip(row.offsetSpans ?? [], ranges).reduce(0) { score, pair in
        guard let range = pair.1 else { return score - 10 }
        if let text = pair.0.text { return score + (bytes.string(range) == text ? 10 : 0) }
        let starts = isInWord(range.lowerBound) ? (isInWord(before: range.lowerBound) ? 1 : 2) : 0
        let ends = isInWord(before: range.upperBound) ? (isInWord(range.upperBound) ? 1 : 2) : 0
        return score + starts + ends
      }
    }
  }
}

extension Concern {
  static let doubtfulOffsets = Concern(
    "doubtful_offsets", "text",
    "with offsets that fit code points and UTF-16 units alike, read as code points; \(setting: "offsetUnit", "utf-16") changes that"
  )
  static let misplacedSpan = Concern(
    "misplaced_span", "span",
    "left out for offsets that do not match the span's own text; check \(setting: "offsetUnit")")
}
