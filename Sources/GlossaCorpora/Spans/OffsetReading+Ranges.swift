import Glossa

extension OffsetReading {
  /// Every reading, with the more usual ones first.
  static let all: [OffsetReading] =
    asWritten + [Unit.codePoints, .utf16, .utf8].map { OffsetReading(unit: $0, widensLF: true) }

  /// The readings that count nothing but what the text has.
  private static let asWritten: [OffsetReading] = [0, 1].flatMap { origin in
    ReadingOptions.SpanEnd.allCases.flatMap { end in
      Unit.allCases.flatMap { unit in
        (unit.countsWords ? [false] : [false, true]).map {
          OffsetReading(unit: unit, end: end, origin: origin, joinsCRLF: $0)
        }
      }
    }
  }

  /// The simplest reading that gives the same ranges in a text with these traits.
  func simplified(for traits: TextTraits) -> OffsetReading {
    var reading = self
    if unit == .utf16 && !traits.hasSurrogates || unit == .utf8 && traits.isASCII {
      reading.unit = .codePoints
    }
    if !traits.hasCRLF { reading.joinsCRLF = false }
    if !traits.hasLF { reading.widensLF = false }
    return reading
  }

  /// The UTF-8 range of each of the row's offset spans, or `nil` where one leaves the text or cuts a character.
  func ranges(in row: DataRow) -> [Range<Int>?] {
    let offsets = (row.offsetSpans ?? []).map(self.offsets)
    guard !unit.countsWords else {
      let words = unit == .words ? Self.words(of: row) : row.text.withBytes(Self.wordsAndMarks)
      return offsets.map { offsets in
        guard let offsets, offsets.upperBound <= words.count, !offsets.isEmpty else { return nil }
        return words[offsets.lowerBound].lowerBound..<words[offsets.upperBound - 1].upperBound
      }
    }
    let wanted = offsets.compactMap { $0 }.flatMap { [$0.lowerBound, $0.upperBound] }
    let positions = row.text.withBytes { self.positions(of: wanted.sorted(), in: $0) }
    return offsets.map { offsets in
      guard let offsets, let start = positions[offsets.lowerBound], let end = positions[offsets.upperBound]
      else { return nil }
      return start..<end
    }
  }

  /// The span as a half-open range of units, counted from 0.
  private func offsets(of span: OffsetSpan) -> Range<Int>? {
    // No text is this long, and the sums below cannot overflow.
    let plausible = 0..<1 << 29
    guard plausible.contains(span.start), plausible.contains(span.end) else { return nil }
    let start = span.start - origin
    let stop = end == .length ? start + span.end : span.end - origin + (end == .inclusive ? 1 : 0)
    return 0 <= start && start <= stop ? start..<stop : nil
  }

  /// The UTF-8 position of each of the sorted offsets that falls between two characters, found in one pass.
  private func positions(of offsets: [Int], in bytes: Bytes) -> [Int: Int] {
    var positions: [Int: Int] = [:]
    var position = 0
    var counted = 0
    for offset in offsets {
      while counted < offset, position < bytes.count {
        let byte = bytes[position]
        let size = byte < 0x80 ? 1 : byte < 0xE0 ? 2 : byte < 0xF0 ? 3 : 4
        counted += unit == .utf8 ? size : unit == .utf16 && size == 4 ? 2 : 1
        if widensLF, byte == UInt8(ascii: "\n"), position == 0 || bytes[position - 1] != .carriageReturn {
          counted += 1
        }
        position =
          joinsCRLF && byte == .carriageReturn ? bytes.position(afterLineEnd: position) : position + size
      }
      if counted == offset { positions[offset] = position }
    }
    return positions
  }

  private static func wordsAndMarks(in bytes: Bytes) -> [Range<Int>] {
    var ranges: [Range<Int>] = []
    var isInWord = false
    var position = 0
    while position < bytes.count {
      let (scalar, end) = bytes.scalar(at: position)
      let isLetter = scalar.properties.isAlphabetic || scalar.properties.numericType != nil
      if isLetter, isInWord, let word = ranges.popLast() {
        ranges.append(word.lowerBound..<end)
      } else if !scalar.isPadding {
        ranges.append(position..<end)
      }
      isInWord = isLetter
      position = end
    }
    return ranges
  }

  /// The ranges of the row's own tokens, or else of what stands between white space.
  private static func words(of row: DataRow) -> [Range<Int>] {
    if let ranges = row.tokenRanges { return ranges }
    if let tokens = row.tokens, let ranges = TokenAlignment.ranges(of: tokens, in: row.text) { return ranges }
    return row.text.withBytes { $0.split(whereSeparator: \.isBlank).map(\.indices) }
  }
}

/// What a text has that makes readings of its offsets differ.
struct TextTraits: Hashable {
  let isASCII: Bool
  /// Whether it has an emoji, or another character that takes two UTF-16 units.
  let hasSurrogates: Bool
  let hasCRLF: Bool
  let hasLF: Bool

  init(_ text: String) {
    let firstNonASCII = text.withBytes { $0.firstNonASCII(from: 0) }
    isASCII = firstNonASCII == text.utf8.count
    hasSurrogates = !isASCII && text.withBytes { $0[firstNonASCII...].contains { $0 >= 0xF0 } }
    hasLF = text.withBytes { $0.contains(UInt8(ascii: "\n")) }
    hasCRLF = text.withBytes { bytes in
      bytes.position(of: "\r\n", from: bytes.position(of: .carriageReturn, in: bytes.indices)) != nil
    }
  }
}
