import Glossa

/// A span as an annotation tool gives it: by offsets in a unit that the file does not name.
struct OffsetSpan: Sendable {
  let start: Int
  let end: Int
  let label: String
  /// The text that the tool says the span covers, if it says.
  let text: String?

  /// Reads `[start, end, label]`, or an object with the keys of doccano, Label Studio, Prodigy, spaCy, Rasa
  /// or Watson.
  static func parse(_ value: JSONValue) -> OffsetSpan? {
    if let triple = value.array {
      guard triple.count >= 3, let start = triple[0].integer, let end = triple[1].integer,
        let label = triple[2].scalarText
      else { return nil }
      return OffsetSpan(start: start, end: end, label: label, text: nil)
    }
    func first(_ keys: String...) -> JSONValue? { keys.lazy.compactMap { value[$0] }.first }
    let location = value["location"]?.array
    let label = first("label", "labels", "entity", "type", "tag")
    guard
      let start = (first("start", "start_offset", "startOffset", "start_char", "begin") ?? location?.first)?
        .integer,
      let end = (first("end", "end_offset", "endOffset", "end_char") ?? location?.last)?.integer,
      let label = (label?.array?.first ?? label)?.scalarText
    else { return nil }
    return OffsetSpan(start: start, end: end, label: label, text: value["text"]?.string)
  }
}

extension DataRow {
  /// Takes the spans that `value` lists, or marks the row as damaged. `title` names the value in the error.
  mutating func setOffsetSpans(_ value: JSONValue, title: @autoclosure () -> String) {
    guard let spans = value.isMissing ? [] : value.list?.map(OffsetSpan.parse),
      !spans.contains(where: { $0 == nil })
    else {
      return markDamaged(
        "\(title()) holds \(value.cellText.quoted()), which is no list of spans",
        remedy: "Give each span a start, an end and a label.")
    }
    offsetSpans = spans.compactMap { $0 }
  }
}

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
          remedy: "Correct it, or name the offsets' unit with --offsets.")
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
        bytes.scalar(at: position).map { $0.properties.isAlphabetic || $0.properties.numericType != nil }
          ?? false
      }
      func isInWord(before position: Int) -> Bool {
        position > 0 && isInWord(bytes.scalarStart(before: position))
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
    "with offsets that fit code points and UTF-16 units alike, read as code points; --offsets utf-16 changes that"
  )
  static let misplacedSpan = Concern(
    "misplaced_span", "span", "left out for offsets that do not match the span's own text; check --offsets")
}
