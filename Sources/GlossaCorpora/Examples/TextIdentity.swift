import Glossa

/// What makes two texts the same for splits and audits: all but letter case, the composition of accents
/// and outer white space.
package enum TextIdentity {
  /// A hash that equal texts share. Two that differ share it with a chance of 1 in 2⁶⁴.
  package static func hash(of text: String) -> UInt64 {
    var hasher = ContentHasher()
    text.trimmed.withBytes { bytes in
      var folded: [UInt8] = []
      if bytes.reduce(0, |) < 0x80 {
        folded = bytes.map { $0 | ($0 &- 0x41 < 26 ? 0x20 : 0) }
      } else {
        folded.reserveCapacity(bytes.count)
        Normalization.appendWord(bytes, foldingCase: true, to: &folded)
      }
      folded.withUnsafeBytes { hasher.combine(bytes: $0) }
    }
    return hasher.value
  }
}
