import Glossa

/// Spans marked in the text itself, as in `I love my [iPhone 15](Product)`.
///
/// A backslash before a bracket makes it plain text. Backslashes are doubled only where they stand just
/// before a bracket, so that `C:\temp` is typed as it is. A Markdown link is not a span.
package enum InlineSpans {
  /// The share of marked texts from which a file is taken to mark spans even if no tagger is being trained.
  static let tellingShare = 0.2

  private static let open = UInt8(ascii: "[")
  private static let close = UInt8(ascii: "]")
  private static let openLabel = UInt8(ascii: "(")
  private static let closeLabel = UInt8(ascii: ")")

  /// `text` with `spans` marked in it. A span that overlaps an earlier one, or leaves the text, is not marked.
  package static func markup(_ text: String, spans: [MarkedSpan]) -> String {
    text.withBytes { bytes in
      var output: [UInt8] = []
      var position = 0
      func doubleBackslashes() { output += output.reversed().prefix { $0 == .backslash }.map { $0 } }
      func copy(to end: Int, isInSpan: Bool) {
        for index in position..<end {
          if bytes[index] == open || bytes[index] == close {
            doubleBackslashes()
            let looksLikeMark = bytes[index] == close && label(in: bytes, after: index) != nil
            if isInSpan || looksLikeMark { output.append(.backslash) }
          }
          output.append(bytes[index])
        }
        position = end
      }
      for span in spans.sorted(by: { $0.range.lowerBound < $1.range.lowerBound })
      where span.range.lowerBound >= position && span.range.upperBound <= bytes.count {
        copy(to: span.range.lowerBound, isInSpan: false)
        doubleBackslashes()
        output.append(open)
        copy(to: span.range.upperBound, isInSpan: true)
        doubleBackslashes()
        output += "](\(span.label))".utf8
      }
      copy(to: bytes.count, isInSpan: false)
      return output.text
    }
  }

  /// Whether `text` marks at least one span.
  static func isMarked(_ text: String) -> Bool {
    guard text.withBytes({ $0.position(of: close, in: $0.indices) < $0.count }) else { return false }
    var row = DataRow(text: text)
    parse(&row)
    return row.spans?.isEmpty == false
  }

  /// Whether a span with this label reads back as a span.
  static func canMark(_ label: String) -> Bool {
    "](\(label))".withBytes { self.label(in: $0, after: 0)?.count == label.utf8.count }
  }

  /// Takes the marks out of the row's text, and sets its spans.
  static func parse(_ row: inout DataRow) {
    var output: [UInt8] = []
    // Where brackets stand in `output` that are still open, and those that turned out to be marks.
    var openings: [Int] = []
    var marks: [(opening: Int, end: Int, label: String)] = []
    row.text.withBytes { bytes in
      var index = 0
      while index < bytes.count {
        let byte = bytes[index]
        var isMark = byte == open || byte == close
        if isMark {
          let backslashes = bytes[..<index].reversed().prefix { $0 == .backslash }.count
          output.removeLast(backslashes - backslashes / 2)
          isMark = backslashes.isMultiple(of: 2)
        }
        if isMark, byte == open { openings.append(output.count) }
        if isMark, byte == close {
          let (opening, label) = (openings.popLast(), label(in: bytes, after: index))
          if let opening, let label {
            marks.append((opening, output.count, bytes.string(label)))
            index = label.upperBound + 1
            continue
          }
          if label != nil || isSlip(in: bytes, after: index) {
            row.note(
              .brokenMark, bytes[max(index - 25, 0)...].drop(while: \.isContinuation).prefix(50).text.quoted()
            )
          }
        }
        output.append(byte)
        index += 1
      }
    }
    finish(&row, output: output, marks: marks)
  }

  /// Drops the opening brackets that were marks, and shifts the spans to match.
  private static func finish(
    _ row: inout DataRow, output: [UInt8], marks: [(opening: Int, end: Int, label: String)]
  ) {
    let dropped = Set(marks.map(\.opening))
    var text: [UInt8] = []
    var shifted: [Int] = []
    for (offset, byte) in output.enumerated() {
      shifted.append(text.count)
      if byte != open || !dropped.contains(offset) { text.append(byte) }
    }
    shifted.append(text.count)
    row.text = text.text
    row.setSpans(marks.map { MarkedSpan(range: shifted[$0.opening]..<shifted[$0.end], label: $0.label) })
  }

  /// The label in parentheses after the bracket at `index`, unless it is a link's target.
  private static func label(in bytes: Bytes, after index: Int) -> Range<Int>? {
    guard index + 1 < bytes.count, bytes[index + 1] == openLabel else { return nil }
    var depth = 0
    for end in (index + 1..<bytes.count).prefix(200) {
      let byte = bytes[end]
      if byte.isLineEnd || byte == open || byte == close { return nil }
      depth += byte == openLabel ? 1 : byte == closeLabel ? -1 : 0
      guard depth == 0 else { continue }
      let label = bytes[index + 2..<end]
      return isLink(label) || label.text.isBlank ? nil : index + 2..<end
    }
    return nil
  }

  private static func isLink(_ target: Slice<Bytes>) -> Bool {
    ["http:", "https:", "www.", "mailto:", "/", "#", "./", "../"].contains { target.starts(with: $0.utf8) }
  }

  /// Whether a label seems meant after the bracket at `index`: `[a](B` or `[a] (B)`.
  private static func isSlip(in bytes: Bytes, after index: Int) -> Bool {
    let rest = bytes[(index + 1)...]
    if rest.first == openLabel { return !isLink(rest.dropFirst()) }
    guard rest.first == .space, let label = label(in: bytes, after: index + 1) else { return false }
    return bytes[label].allSatisfy { $0.isLetter || $0 == UInt8(ascii: "_") }
  }
}

extension Concern {
  static let brokenMark = Concern("broken_mark", "mark", "not of the form [text](Label), read as plain text")
}

extension TextSample {
  /// The share of the lines that mark a span.
  var markedShare: Double { lines.share(where: InlineSpans.isMarked) }
}
