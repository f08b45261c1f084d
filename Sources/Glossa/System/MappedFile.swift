/// A file's bytes, mapped read-only. The mapping outlives a rename over the file's path.
package final class MappedFile: @unchecked Sendable {
  private let region: UnsafeMutableRawBufferPointer

  private init(_ region: UnsafeMutableRawBufferPointer) { self.region = region }

  deinit { munmap(region.baseAddress, region.count) }

  /// The bytes of `path`: mapped if it is a regular file and `copying` is false, or else read to the end.
  package static func bytes(at path: String, copying: Bool = false) throws -> StoredArray<UInt8> {
    let descriptor = open(path, O_RDONLY | O_CLOEXEC)
    guard descriptor >= 0 else { throw GlossaError.cannot("read", path) }
    defer { close(descriptor) }
    var status = stat()
    let count = fstat(descriptor, &status) == 0 ? Int(clamping: status.st_size) : 0
    let isRegular = status.st_mode & S_IFMT == S_IFREG && count > 0
    if isRegular && copying { return try copy(count, from: descriptor, name: path) }
    if isRegular, let address = mmap(nil, count, PROT_READ, flags, descriptor, 0), address != MAP_FAILED {
      let file = MappedFile(UnsafeMutableRawBufferPointer(start: address, count: count))
      return StoredArray(UnsafeRawBufferPointer(file.region).assumingMemoryBound(to: UInt8.self), owner: file)
    }
    return StoredArray(try readToEnd(descriptor, name: path))
  }

  /// Everything that is left in a pipe, a terminal or a file.
  package static func readToEnd(_ descriptor: Int32, name: String) throws -> [UInt8] {
    var bytes: [UInt8] = []
    var chunk = [UInt8](repeating: 0, count: 1 << 16)
    while true {
      let count = read(descriptor, &chunk, chunk.count)
      if count == 0 { return bytes }
      if count < 0 && errno != EINTR { throw GlossaError.cannot("read", name) }
      bytes += chunk[..<max(0, count)]
    }
  }

  /// Up to `count` bytes, read straight into memory of that size.
  private static func copy(_ count: Int, from descriptor: Int32, name: String) throws -> StoredArray<UInt8> {
    let memory = MutableBuffer<UInt8>(uninitializedCount: count)
    var filled = 0
    while filled < count {
      let added = read(descriptor, memory.start + filled, min(count - filled, 1 << 30))
      if added == 0 { break }
      if added < 0 && errno != EINTR { throw GlossaError.cannot("read", name) }
      filled += max(0, added)
    }
    return StoredArray(memory).part(0..<filled)
  }

  #if os(Linux)
    // Every caller reads the whole file, and one call maps it faster than a fault for each page.
    private static let flags = MAP_PRIVATE | MAP_POPULATE
  #else
    private static let flags = MAP_PRIVATE
  #endif
}
