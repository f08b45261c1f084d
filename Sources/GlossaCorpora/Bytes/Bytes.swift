import Glossa

/// A view of bytes that some array owns. It is valid only inside that array's `withUnsafeBufferPointer`.
typealias Bytes = UnsafeBufferPointer<UInt8>

extension UInt8 {
  static let tab: UInt8 = 9
  static let lineFeed: UInt8 = 10
  static let carriageReturn: UInt8 = 13
  static let space: UInt8 = 32
  static let doubleQuote = UInt8(ascii: "\"")
  static let singleQuote = UInt8(ascii: "'")
  static let backslash = UInt8(ascii: "\\")

  var isLineEnd: Bool { self == .lineFeed || self == .carriageReturn }
  var isSpaceOrTab: Bool { self == .space || self == .tab }
  var isBlank: Bool { isSpaceOrTab || isLineEnd }
  var isDigit: Bool { self &- UInt8(ascii: "0") < 10 }
  var isLetter: Bool { (self | 0x20) &- UInt8(ascii: "a") < 26 }

  /// Whether this byte continues a UTF-8 sequence.
  var isContinuation: Bool { self & 0xC0 == 0x80 }
}

extension UnsafeBufferPointer<UInt8> {
  /// The position of the first `byte` in `range`, or the range's end.
  func position(of byte: UInt8, in range: Range<Int>) -> Int {
    guard let base = baseAddress, let match = memchr(base + range.lowerBound, Int32(byte), range.count) else {
      return range.upperBound
    }
    return UnsafeRawPointer(match) - UnsafeRawPointer(base)
  }

  /// The position of the first byte from `start` on that is `byte` or a line end, or `count`.
  func position(ofLineEndOr byte: UInt8, from start: Int) -> Int {
    // A byte of (w - 0x01…) & ~w has its high bit set where w has its first zero byte.
    let ones: UInt64 = 0x0101_0101_0101_0101
    func matches(_ word: UInt64, _ byte: UInt8) -> UInt64 {
      let difference = word ^ (ones &* UInt64(byte))
      return (difference &- ones) & ~difference & (ones << 7)
    }
    var position = start
    while position + 8 <= count {
      let word = UnsafeRawBufferPointer(self).loadUnaligned(fromByteOffset: position, as: UInt64.self)
        .littleEndian
      let found = matches(word, byte) | matches(word, .lineFeed) | matches(word, .carriageReturn)
      if found != 0 { return position + found.trailingZeroBitCount / 8 }
      position += 8
    }
    while position < count, self[position] != byte, !self[position].isLineEnd { position += 1 }
    return position
  }

  /// The position of the first byte from `start` on that is not ASCII, or `count`.
  func firstNonASCII(from start: Int) -> Int {
    var position = start
    while position + 16 <= count {
      let words = UnsafeRawBufferPointer(self).loadUnaligned(fromByteOffset: position, as: SIMD2<UInt64>.self)
      guard (words.x | words.y) & 0x8080_8080_8080_8080 == 0 else { break }
      position += 16
    }
    while position < count, self[position] < 0x80 { position += 1 }
    return position
  }

  /// The position of the first line end from `start` on, or `count`.
  func lineEnd(from start: Int) -> Int {
    // The C library's search is the quickest. A file may lack either byte, so it is given a stretch at a time.
    for first in stride(from: start, to: count, by: 1024) {
      let limit = Swift.min(count, first + 1024)
      let end = position(of: .carriageReturn, in: first..<position(of: .lineFeed, in: first..<limit))
      if end < limit { return end }
    }
    return Swift.max(start, count)
  }

  /// The position just past the line end at `position`, which may be CR, LF or both.
  func position(afterLineEnd position: Int) -> Int {
    let isPair = position + 1 < count && self[position] == .carriageReturn && self[position + 1] == .lineFeed
    return Swift.min(position + (isPair ? 2 : 1), count)
  }

  /// How many line ends stand in `range`.
  func lineEndCount(in range: Range<Int>) -> Int {
    let part = self.part(range)
    var total = 0
    var position = part.lineEnd(from: 0)
    while position < part.count {
      total += 1
      position = part.lineEnd(from: part.position(afterLineEnd: position))
    }
    return total
  }

  func string(_ range: Range<Int>) -> String { String(decoding: part(range), as: UTF8.self) }
}

extension RandomAccessCollection<UInt8> where Index == Int {
  /// The position where `pattern` first occurs at or after `start`.
  func position(of pattern: String, from start: Int? = nil) -> Int? {
    guard let first = pattern.utf8.first else { return nil }
    return (Swift.min(start ?? startIndex, endIndex)..<endIndex).first {
      self[$0] == first && self[$0...].starts(with: pattern.utf8)
    }
  }

  /// The bytes as text.
  var text: String { String(decoding: self, as: UTF8.self) }
}
