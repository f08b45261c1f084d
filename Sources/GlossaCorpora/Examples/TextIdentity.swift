import Glossa

/// What makes two texts the same for splits and audits: all but letter case, the composition of accents
/// and outer white space.
package enum TextIdentity {
  /// A hash that equal texts share. Two that differ share it with a chance of 1 in 2⁶⁴.
  package static func hash(of text: String) -> UInt64 {
    var hasher = ContentHasher()
    text.trimmed.withBytes { bytes in
      var isASCII = true
      var folded = [UInt8](unsafeUninitializedCapacity: bytes.count + 16) { buffer, count in
        count = buffer.initialize(fromContentsOf: bytes)
        buffer[count..<count + 16].initialize(repeating: 0)
        isASCII = lowercase(UnsafeMutableRawBufferPointer(buffer), count: count)
      }
      if !isASCII {
        folded.removeAll(keepingCapacity: true)
        Normalization.appendWord(bytes, foldingCase: true, to: &folded)
      }
      folded.withUnsafeBytes { hasher.combine(bytes: $0) }
    }
    return hasher.value
  }

  /// Lowers ASCII letters eight at a time in a buffer that is padded with zeros, and tells whether all was ASCII.
  private static func lowercase(_ buffer: UnsafeMutableRawBufferPointer, count: Int) -> Bool {
    let ones: UInt64 = 0x0101_0101_0101_0101
    var seen: UInt64 = 0
    for offset in stride(from: 0, to: count, by: 8) {
      let word = buffer.loadUnaligned(fromByteOffset: offset, as: UInt64.self)
      // Adding 0x80 - n sets the top bit of each byte that is n or more.
      let isUpper = (word &+ ones * (0x80 - 0x41)) & ~(word &+ ones * (0x80 - 0x5B)) & (ones * 0x80)
      buffer.storeBytes(of: word | isUpper >> 2, toByteOffset: offset, as: UInt64.self)
      seen |= word
    }
    return seen & (ones * 0x80) == 0
  }
}
