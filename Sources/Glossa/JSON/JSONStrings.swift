extension JSONScanner {
  package mutating func readString() throws -> String {
    guard skip("\"") else { throw unexpected("a string") }
    var run = skipPlainBytes()
    var decoded: [UInt8] = []
    while position < bytes.count {
      switch Unicode.Scalar(bytes[position]) {
      case "\"":
        position += 1
        if decoded.isEmpty { return String(decoding: run, as: UTF8.self) }
        decoded += run
        return String(decoding: decoded, as: UTF8.self)
      case "\\":
        if decoded.isEmpty { decoded.reserveCapacity(2 * run.count + 1024) }
        decoded += run
        UTF8.encode(try readEscape()) { decoded.append($0) }
      case "\n", "\r":
        throw broken("a string is not closed on its line", remedy: #"Close it, or write a line break as \n."#)
      default:
        // Raw tabs and other controls are not JSON, but they have only one possible meaning.
        decoded += run
        decoded.append(bytes[position])
        position += 1
      }
      run = skipPlainBytes()
    }
    throw unexpected("a closing quote")
  }

  /// Steps to the next quote, backslash or control character, eight bytes at a time.
  private mutating func skipPlainBytes() -> UnsafeBufferPointer<UInt8> {
    let ones: UInt64 = 0x0101_0101_0101_0101
    let raw = UnsafeRawBufferPointer(bytes)
    var end = position
    while end &+ 8 <= bytes.count {
      let word = raw.loadUnaligned(fromByteOffset: end, as: UInt64.self)
      // (x - n) & ~x has its top bit set in the first byte of x that is less than n.
      let below = ((word ^ (ones * 0x22)) &- ones) | ((word ^ (ones * 0x5C)) &- ones) | (word &- ones * 0x20)
      if below & ~word & (ones * 0x80) != 0 { break }
      end &+= 8
    }
    while end < bytes.count, bytes[end] != 0x22, bytes[end] != 0x5C, bytes[end] >= 0x20 { end &+= 1 }
    defer { position = end }
    return UnsafeBufferPointer(rebasing: bytes[position..<end])
  }

  private mutating func readEscape() throws -> Unicode.Scalar {
    if let unit = codeUnit(at: position) {
      position += 6
      if (0xD800..<0xDC00).contains(unit), let low = codeUnit(at: position), (0xDC00..<0xE000).contains(low) {
        position += 6
        return Unicode.Scalar(0x10000 + (unit - 0xD800) << 10 + (low - 0xDC00)) ?? "\u{FFFD}"
      }
      return Unicode.Scalar(unit) ?? "\u{FFFD}"
    }
    let letter = Unicode.Scalar(position + 1 < bytes.count ? bytes[position + 1] : 0)
    let scalar: Unicode.Scalar =
      switch letter {
      case "\"", "\\", "/": letter
      case "n": "\n"
      case "r": "\r"
      case "t": "\t"
      case "b": "\u{8}"
      case "f": "\u{C}"
      default: throw unexpected(#"an escape such as \n, \" or \\"#)
      }
    position += 2
    return scalar
  }

  /// The value of a `\uXXXX` at `start`.
  private func codeUnit(at start: Int) -> UInt32? {
    guard start + 6 <= bytes.count, bytes[start] == 0x5C, bytes[start + 1] == 0x75 else { return nil }
    var unit: UInt32 = 0
    for byte in bytes[start + 2..<start + 6] {
      switch byte {
      case 0x30...0x39: unit = unit << 4 | UInt32(byte - 0x30)
      case 0x41...0x46, 0x61...0x66: unit = unit << 4 | UInt32(byte & 7 + 9)
      default: return nil
      }
    }
    return unit
  }
}
