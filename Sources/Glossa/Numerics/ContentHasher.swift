/// A 64-bit hash of a sequence of values that runs at memory speed, for checksums and fingerprints.
///
/// Model files store its results, so it can never change. It finds accidents, not forgeries. Each step is
/// a bijection of the state, so a change to any one 8-byte word always changes the result.
package struct ContentHasher: Sendable {
  package private(set) var value: UInt64 = 0x474C_4F53_5341_0001

  package init() {}

  /// `value` as 16 hexadecimal digits.
  package var fingerprint: String {
    let digits = String(value, radix: 16)
    return String(repeating: "0", count: 16 - digits.count) + digits
  }

  package mutating func combine(_ number: UInt64) {
    value = Self.mix(value, number)
    value = (value ^ (value >> 32)) &* 0xD6E8_FEB8_6659_FD93
    value ^= value >> 29
  }

  package mutating func combine(_ text: String) {
    var text = text
    text.withUTF8 { combine(bytes: UnsafeRawBufferPointer($0)) }
  }

  /// Adds `bytes` and their count, so that "ab", "c" differs from "a", "bc".
  package mutating func combine(bytes: UnsafeRawBufferPointer) {
    func word(_ offset: Int) -> UInt64 { bytes.loadUnaligned(fromByteOffset: offset, as: UInt64.self) }
    var offset = 0
    if bytes.count >= 64 {
      // Four chains keep the multiplier busy.
      var lanes: (UInt64, UInt64, UInt64, UInt64) = (1, 2, 3, 4)
      while offset &+ 32 <= bytes.count {
        lanes.0 = Self.mix(lanes.0, word(offset))
        lanes.1 = Self.mix(lanes.1, word(offset &+ 8))
        lanes.2 = Self.mix(lanes.2, word(offset &+ 16))
        lanes.3 = Self.mix(lanes.3, word(offset &+ 24))
        offset &+= 32
      }
      combine(lanes.0)
      combine(lanes.1)
      combine(lanes.2)
      combine(lanes.3)
    }
    while offset &+ 8 <= bytes.count {
      value = Self.mix(value, word(offset))
      offset &+= 8
    }
    combine(bytes[offset...].reduce(1) { $0 << 8 | UInt64($1) })
    combine(UInt64(bytes.count))
  }

  private static func mix(_ state: UInt64, _ word: UInt64) -> UInt64 {
    let product = (state ^ word) &* 0x9E37_79B9_7F4A_7C15
    return product << 29 | product >> 35
  }
}
