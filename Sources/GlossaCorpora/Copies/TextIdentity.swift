import Glossa

/// What makes two texts the same for splits and audits: all but letter case, the composition of accents
/// and outer white space.
package enum TextIdentity {
  /// A hash that equal texts share. Two that differ share it with a chance of 1 in 2⁶⁴.
  package static func hash(of text: String) -> UInt64 {
    var folded: [UInt8] = []
    text.trimmed.withBytes { fold($0, into: &folded) }
    var hasher = ContentHasher()
    folded.withUnsafeBytes { hasher.combine(bytes: $0) }
    return hasher.value
  }

  /// Replaces `folded` with `bytes` in NFC and lower case, and then zeros up to a multiple of eight.
  static func fold(_ bytes: Bytes, into folded: inout [UInt8]) {
    folded.removeAll(keepingCapacity: true)
    folded.reserveCapacity(bytes.count + 8)
    var start = 0
    while start < bytes.count {
      // Only the stretches beyond ASCII need Unicode's tables, each with the letter that it may combine with.
      let other = bytes.firstNonASCII(from: start)
      let cut = other == bytes.count ? other : max(other - 1, start)
      let end: Int = bytes[other...].firstIndex { $0 < 0x80 } ?? bytes.count
      folded += bytes.part(start..<cut)
      Normalization.appendWord(bytes.part(cut..<end), foldingCase: true, to: &folded)
      start = end
    }
    folded += repeatElement(0, count: -folded.count & 7)
    folded.withUnsafeMutableBytes(lowercaseASCII)
  }

  /// Lowers ASCII letters, eight at a time.
  private static func lowercaseASCII(_ words: UnsafeMutableRawBufferPointer) {
    let ones: UInt64 = 0x0101_0101_0101_0101
    for offset in stride(from: 0, to: words.count, by: 8) {
      let word = words.loadUnaligned(fromByteOffset: offset, as: UInt64.self)
      // Adding 0x80 - n to seven bits sets the eighth where they are n or more.
      let low = word & (ones * 0x7F)
      let isUpper = (low + ones * (0x80 - 0x41)) & ~(low + ones * (0x80 - 0x5B)) & ~word & (ones * 0x80)
      words.storeBytes(of: word | isUpper >> 2, toByteOffset: offset, as: UInt64.self)
    }
  }
}
