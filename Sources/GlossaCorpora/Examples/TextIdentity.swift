import Glossa

/// What makes two texts the same for splits and audits: all but letter case and outer white space.
package enum TextIdentity {
  /// A hash that equal texts share. Two that differ share it with a chance of 1 in 2⁶⁴.
  package static func hash(of text: String) -> UInt64 {
    var hasher = ContentHasher()
    text.trimmed.withBytes { bytes in
      withUnsafeTemporaryAllocation(of: UInt8.self, capacity: bytes.count) { folded in
        for index in bytes.indices { folded[index] = bytes[index] | (bytes[index] &- 0x41 < 26 ? 0x20 : 0) }
        hasher.combine(bytes: UnsafeRawBufferPointer(start: folded.baseAddress, count: bytes.count))
      }
    }
    return hasher.value
  }
}
