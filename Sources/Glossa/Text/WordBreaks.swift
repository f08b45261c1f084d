/// Word boundaries in UTF-8, by UAX #29.
///
/// The tailoring: each katakana is a word, as each Han character and hiragana already is; a colon parts
/// letters; and a narrow no-break space is a space.
@usableFromInline
package struct WordBreaks {
  private typealias Class = ScalarTraits.WordClass

  @usableFromInline let text: UnsafeBufferPointer<UInt8>
  private let isTailored: Bool

  package init(_ text: UnsafeBufferPointer<UInt8>, tailored: Bool = true) {
    self.text = text
    isTailored = tailored
  }

  /// The words, punctuation marks and emoji: every segment that is not blank.
  package var words: [Range<Int>] {
    var words: [Range<Int>] = []
    forEachWord { range, _ in words.append(range) }
    return words
  }

  /// Calls `body` with each word's range, and whether the word is sure to be ASCII.
  @inlinable @inline(__always)
  package func forEachWord(_ body: (Range<Int>, _ isASCII: Bool) -> Void) {
    var start = 0
    while start < text.count {
      let first = text[start]
      if first <= 0x20 {
        start &+= 1
        continue
      }
      var end = endOfAlphanumerics(from: start)
      let isMark = end == start
      if isMark { end &+= 1 }
      let next = end < text.count ? text[end] : 0x20
      var isASCII = true
      if next != 0x20 || first > 0x7E, !isPlainlyWhole(first: first, isMark: isMark, end: end) {
        guard let word = slowWord(at: &start) else { continue }
        (end, isASCII) = word
      }
      body(Range(uncheckedBounds: (start, end)), isASCII)
      start = end &+ (isASCII && end < text.count && text[end] == 0x20 ? 1 : 0)
    }
  }

  /// Whether a run of ASCII letters and digits, or one ASCII mark, ends at `end` whatever the rules say.
  @inlinable @inline(__always)
  func isPlainlyWhole(first: UInt8, isMark: Bool, end: Int) -> Bool {
    let next = end < text.count ? text[end] : 0x20
    if isMark { return first < 0x7F && first != 0x5F && next < 0x80 }
    let mayJoin = next == 0x2E || next == 0x2C || next == 0x27 || next == 0x3B
    return mayJoin ? end &+ 1 == text.count || text[end &+ 1] <= 0x20 : next < 0x80 && next != 0x5F
  }

  /// The end of the word at `start`; or nil, after stepping `start` over a blank scalar.
  @usableFromInline
  func slowWord(at start: inout Int) -> (end: Int, isASCII: Bool)? {
    if text.hasHan(at: start), text.hasHan(at: start &+ 3) { return (start &+ 3, false) }
    let (scalar, next) = text.scalar(at: start)
    guard !ScalarTraits(scalar).isBlank else {
      start = next
      return nil
    }
    let end = boundary(after: start)
    return (end, text[start..<end].allSatisfy { $0 < 0x80 })
  }

  /// Finds the end of a run of ASCII letters and digits, eight bytes at a time.
  @inlinable @inline(__always)
  func endOfAlphanumerics(from start: Int) -> Int {
    let ones: UInt64 = 0x0101_0101_0101_0101
    var end = start
    while end &+ 8 <= text.count {
      let word = UnsafeRawBufferPointer(text).loadUnaligned(fromByteOffset: end, as: UInt64.self)
      // Adding 0x80 - n to a 7-bit byte sets its top bit if the byte is n or more.
      let low = word & (ones &* 0x7F)
      let lower = word & (ones &* 0x7F) | (ones &* 0x20)
      let letters = (lower &+ ones &* 0x1F) & ~(lower &+ ones &* 0x05)
      let digits = (low &+ ones &* 0x50) & ~(low &+ ones &* 0x46)
      let stops = (~(letters | digits) | word) & (ones &* 0x80)
      if stops != 0 { return end &+ stops.trailingZeroBitCount &>> 3 }
      end &+= 8
    }
    while end < text.count, (text[end] | 0x20) &- 0x61 < 26 || text[end] &- 0x30 < 10 { end &+= 1 }
    return end
  }

  /// The first boundary after `start`, which must be one. The comments name the standard's rules.
  package func boundary(after start: Int) -> Int {
    var (previous, _, end) = read(at: start)
    if previous == .carriageReturn, end < text.count, text[end] == 0x0A { return end + 1 }  // WB3
    if previous == .carriageReturn || previous == .lineFeed || previous == .newline { return end }  // WB3a
    var adjacent = previous
    while end < text.count {
      let scalar = read(at: end)
      var next = scalar.class
      var after = scalar.end
      if Self.isIgnored(next) {  // WB4
        adjacent = next
        end = after
        continue
      }
      // WB3c, WB3d
      let isGlued = (adjacent == .joiner && scalar.isPictographic) || (adjacent == .space && next == .space)
      if previous == .regionalIndicator && next == .regionalIndicator {  // WB15, WB16
        next = .other
      } else if let bridge = bridge(from: previous, over: next, at: after) {
        (next, after) = bridge
      } else if !isGlued && !Self.joins(previous, next) {
        break
      }
      previous = next
      adjacent = next
      end = after
    }
    return end
  }

  /// WB5, WB7a, WB8 to WB10, and WB13 to WB13b.
  private static func joins(_ previous: Class, _ next: Class) -> Bool {
    switch previous {
    case .letter, .numeric:
      next == .letter || next == .hebrewLetter || next == .numeric || next == .connector
    case .hebrewLetter: next == .singleQuote || joins(.letter, next)
    case .katakana: next == .katakana || next == .connector
    case .connector: next == .katakana || joins(.letter, next)
    default: false
    }
  }

  /// WB6 to WB7c, WB11 and WB12: the letter or digit that a mark such as ' or . joins to the word.
  private func bridge(from previous: Class, over mark: Class, at start: Int) -> (Class, Int)? {
    guard (Class.singleQuote.rawValue...Class.midNumber.rawValue).contains(mark.rawValue) else { return nil }
    var next = Class.extend
    var end = start
    while Self.isIgnored(next), end < text.count { (next, _, end) = read(at: end) }
    let isJoined =
      switch (previous, next) {
      case (.numeric, .numeric): mark != .midLetter && mark != .doubleQuote
      case (.hebrewLetter, .hebrewLetter): mark != .midNumber
      case (.letter, .letter), (.letter, .hebrewLetter), (.hebrewLetter, .letter):
        mark != .midNumber && mark != .doubleQuote
      default: false
      }
    return isJoined ? (next, end) : nil
  }

  private static func isIgnored(_ class: Class) -> Bool {
    `class` == .extend || `class` == .format || `class` == .joiner
  }

  private func read(at offset: Int) -> (class: Class, isPictographic: Bool, end: Int) {
    let (scalar, end) = text.scalar(at: offset)
    let traits = ScalarTraits(scalar)
    let standsAlone = traits.wordClass == .katakana || scalar == ":" || scalar == "：" || scalar == "\u{202F}"
    return (isTailored && standsAlone ? .other : traits.wordClass, traits.isPictographic, end)
  }
}
