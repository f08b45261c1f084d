/// SentencePiece's compiled normalization rules: a double-array trie from bytes to their replacements.
///
/// The layout is the trie's size in bytes, its 32-bit units (as darts-clone writes them), and then the
/// replacements, each ended by a zero. Every read is checked, so any bytes are safe to use.
struct CharacterMap: Sendable {
  let bytes: StoredArray<UInt8>
  private let unitCount: Int

  init?(bytes: StoredArray<UInt8>) {
    guard bytes.count >= 8 else { return nil }
    self.bytes = bytes
    let size = Int(clamping: Self.word(0, of: bytes))
    guard size >= 4, size % 4 == 0, size <= bytes.count - 4 else { return nil }
    unitCount = size / 4
  }

  /// Follows Hugging Face's `tokenizers`, which tries a short grapheme cluster whole and else scalar by scalar.
  func applied(to text: String) -> String {
    var output: [UInt8] = []
    for cluster in text {
      if cluster.utf8.count < 6, let replacement = replacement(ofStartOf: cluster.utf8) {
        output += replacement
        continue
      }
      for scalar in cluster.unicodeScalars {
        if let replacement = replacement(ofStartOf: scalar.utf8) {
          output += replacement
        } else {
          output += scalar.utf8
        }
      }
    }
    return String(decoding: output, as: UTF8.self)
  }

  /// What replaces the shortest start of `key` that has a rule.
  private func replacement(ofStartOf key: some Sequence<UInt8>) -> Slice<StoredArray<UInt8>>? {
    var node = Self.offset(of: unit(0) ?? 0)
    for byte in key {
      node ^= UInt32(byte)
      guard byte != 0, let unit = unit(node), unit & 0x8000_00FF == byte else { return nil }
      node ^= Self.offset(of: unit)
      let hasLeaf = unit & 0x100 != 0
      guard hasLeaf, let leaf = self.unit(node) else { continue }
      let replacements = bytes.dropFirst(4 + 4 * unitCount)
      return replacements.dropFirst(Int(leaf & 0x7FFF_FFFF)).prefix { $0 != 0 }
    }
    return nil
  }

  private func unit(_ index: UInt32) -> UInt32? {
    index < unitCount ? Self.word(1 + Int(index), of: bytes) : nil
  }

  /// What leads from a unit to its children. One bit says that it is stored in steps of 256.
  private static func offset(of unit: UInt32) -> UInt32 { (unit >> 10) << (unit & 0x200 == 0 ? 0 : 8) }

  private static func word(_ index: Int, of bytes: StoredArray<UInt8>) -> UInt32 {
    bytes.withUnsafeBytes {
      UInt32(littleEndian: $0.loadUnaligned(fromByteOffset: 4 * index, as: UInt32.self))
    }
  }
}
