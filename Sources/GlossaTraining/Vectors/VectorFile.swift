import Glossa

/// One file of a ``VectorCache``: the hashes of some texts, a checksum for each, and then their vectors.
///
/// A checksum covers a text's hash with its vector, so no damage can give a text another vector than its own.
final class VectorFile {
  private static let wordSize = MemoryLayout<UInt64>.size

  private let descriptor: Int32
  private let count: Int

  /// Fails if the file is gone.
  init?(path: String, dimension: Int) {
    let descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)
    guard descriptor >= 0 else { return nil }
    self.descriptor = descriptor
    let size = Int(clamping: lseek(descriptor, 0, SEEK_END))
    count = min(
      CachedEncoder.textsPerFile, max(0, size) / (2 * Self.wordSize + dimension * MemoryLayout<Float>.size))
  }

  deinit { close(descriptor) }

  /// The bytes of a file with a row of `vectors` for each of `keys`.
  static func contents(keys: [UInt64], vectors: MatrixView) -> [UInt8] {
    let checksums = keys.indices.map { checksum(key: keys[$0], vector: vectors[$0]) }
    return (keys + checksums).withUnsafeBytes { Array($0) } + vectors.stored.bytes.buffer
  }

  /// The hashes of the texts, in order.
  var keys: [UInt64] {
    var keys = [UInt64](repeating: 0, count: count)
    return keys.withUnsafeMutableBytes { read($0, at: 0) } ? keys : []
  }

  /// Fills `vector` from the file, and returns whether it is sound.
  func read(_ vector: VectorView, of key: UInt64, at position: Int) -> Bool {
    let bytes = Self.bytes(of: vector)
    var stored: UInt64 = 0
    return withUnsafeMutableBytes(of: &stored) { read($0, at: (count + position) * Self.wordSize) }
      && read(bytes, at: 2 * count * Self.wordSize + position * bytes.count)
      && stored == Self.checksum(key: key, vector: vector)
  }

  /// Puts the file last in line to be removed.
  func markAsUsed() { futimens(descriptor, nil) }

  private func read(_ bytes: UnsafeMutableRawBufferPointer, at offset: Int) -> Bool {
    pread(descriptor, bytes.baseAddress, bytes.count, off_t(offset)) == bytes.count
  }

  private static func checksum(key: UInt64, vector: VectorView) -> UInt64 {
    var hasher = ContentHasher()
    hasher.combine(key)
    hasher.combine(bytes: UnsafeRawBufferPointer(bytes(of: vector)))
    return hasher.value
  }

  private static func bytes(of vector: VectorView) -> UnsafeMutableRawBufferPointer {
    UnsafeMutableRawBufferPointer(start: vector.start, count: vector.count * MemoryLayout<Float>.size)
  }
}
