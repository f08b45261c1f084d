/// Sentence and paragraph boundaries in UTF-8, by UAX #29.
///
/// The tailoring: a sentence goes on after a title such as "Dr." or an initial, and over a single line
/// break that a lower-case letter follows. Paragraphs are parted by blank lines.
package struct SentenceBreaks {
  private typealias Class = ScalarTraits.SentenceClass

  private let text: UnsafeBufferPointer<UInt8>
  private let isTailored: Bool

  package init(_ text: UnsafeBufferPointer<UInt8>, tailored: Bool = true) {
    self.text = text
    isTailored = tailored
  }

  /// The sentences, without the white space around them.
  package var sentences: [Range<Int>] { segments(endingAt: boundary(after:)) }

  /// The paragraphs, without the white space around them.
  package var paragraphs: [Range<Int>] { segments(endingAt: endOfParagraph(from:)) }

  private func segments(endingAt boundary: (Int) -> Int) -> [Range<Int>] {
    var segments: [Range<Int>] = []
    var start = 0
    while start < text.count {
      let end = boundary(start)
      let segment = text.trimming(start..<end)
      if !segment.isEmpty { segments.append(segment) }
      start = end
    }
    return segments
  }

  private func endOfParagraph(from start: Int) -> Int {
    var position = start
    var isLineBlank = false
    while position < text.count {
      let (current, end) = read(at: position)
      let endsLine = Self.endsLine(current)
      if endsLine && (isLineBlank || text.scalar(at: position).value == "\u{2029}") { return end }
      isLineBlank = endsLine || (isLineBlank && current == .space)
      position = end
    }
    return position
  }

  /// The first boundary after `start`, which must be one. The comments name the standard's rules.
  package func boundary(after start: Int) -> Int {
    var position = start
    var previous = Class.other
    while position < text.count {
      let (current, end) = read(at: position)
      if Self.endsLine(current),
        !isTailored || position == start || next(at: skipping(.space, from: end)) != .lower
      {
        return end  // SB4
      }
      if current == .fullStop || current == .terminator {
        let after = skipping(.space, from: skipping(.close, from: end))  // SB9, SB10
        let following = next(at: after)
        let goesOn =
          following == .continuation || following == .fullStop || following == .terminator  // SB8a
          || (current == .fullStop
            && isInsideSentence(stop: position..<end, previous: previous, after: after))
        if !goesOn { return Self.endsLine(following) ? read(at: after).end : after }  // SB11
      }
      position = end
      previous = current
    }
    return position
  }

  private func isInsideSentence(stop: Range<Int>, previous: Class, after: Int) -> Bool {
    let adjacent = next(at: stop.upperBound)
    if adjacent == .numeric { return true }  // SB6
    if adjacent == .upper && (previous == .upper || previous == .lower) { return true }  // SB7
    if isTailored && isAbbreviation(endingAt: stop.lowerBound) { return true }
    var position = after
    while position < text.count {  // SB8
      let (current, end) = read(at: position)
      switch current {
      case .lower: return true
      case .letter, .upper, .carriageReturn, .lineFeed, .separator, .fullStop, .terminator: return false
      default: position = end
      }
    }
    return false
  }

  private func isAbbreviation(endingAt end: Int) -> Bool {
    var start = end
    while start > max(0, end - 8), (text[start - 1] | 0x20) &- 0x61 < 26 || text[start - 1] == 0x2E {
      start -= 1
    }
    guard start < end, start == 0 || text[start - 1] <= 0x22 || text[start - 1] == 0x28 else { return false }
    if end - start == 1 { return text[start] &- 0x41 < 26 && text[start] != UInt8(ascii: "I") }
    return Self.abbreviations.contains(String(decoding: text[start..<end], as: UTF8.self))
  }

  /// Abbreviations that seldom end a sentence.
  private static let abbreviations: Set<String> = [
    "Mr", "Mrs", "Ms", "Mx", "Dr", "Prof", "St", "Mt", "Gen", "Gov", "Sen", "Rep", "Rev", "Lt", "Col", "Sgt",
    "Capt", "Sr", "Sra", "Srta", "Dra", "Mme", "Mlle", "vs", "cf", "e.g", "i.e", "Fig", "approx",
  ]

  private static func endsLine(_ class: Class) -> Bool {
    `class` == .carriageReturn || `class` == .lineFeed || `class` == .separator
  }

  private func next(at offset: Int) -> Class { offset < text.count ? read(at: offset).class : .other }

  private func skipping(_ skipped: Class, from start: Int) -> Int {
    var position = start
    while next(at: position) == skipped { position = read(at: position).end }
    return position
  }

  /// The class at `offset`, and its end after any marks (SB5) or the second half of CRLF (SB3).
  private func read(at offset: Int) -> (class: Class, end: Int) {
    let first = text.scalar(at: offset)
    let current = ScalarTraits(first.value).sentenceClass
    var end = first.end
    if current == .carriageReturn, end < text.count, text[end] == 0x0A { end += 1 }
    while end < text.count, text[end] >= 0x80, !Self.endsLine(current) {
      let mark = text.scalar(at: end)
      let markClass = ScalarTraits(mark.value).sentenceClass
      guard markClass == .extend || markClass == .format else { break }
      end = mark.end
    }
    return (current, end)
  }
}
