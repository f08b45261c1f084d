import Glossa

/// Bytes that arrive block by block, so that a file of any size is read in bounded memory.
package protocol ByteSource: AnyObject {
  /// The next block, which is never empty, or `nil` at the end.
  func read() throws -> [UInt8]?
}

extension ByteSource {
  /// The usual size of a block: large enough to share among threads, small enough to stay in the cache.
  package static var blockSize: Int { 1 << 20 }

  /// Everything that is left.
  package func readToEnd() throws -> [UInt8] {
    var bytes = try read() ?? []
    while let block = try read() { bytes += block }
    return bytes
  }
}

/// The bytes of a file, a pipe or standard input.
final class FileSource: ByteSource {
  private let descriptor: Int32
  private let name: String
  private let budget: ExpansionBudget
  private let capacity: Int
  private let isLive: Bool
  private var isAtEnd = false

  /// Opens the file at `path`, or standard input if that is `nil`.
  ///
  /// - Parameter isLive: Whether to hand over whatever has arrived, rather than wait for a whole block.
  init(path: String?, name: String, budget: ExpansionBudget, isLive: Bool = false) throws {
    self.isLive = isLive
    descriptor = path.map { open($0, O_RDONLY | O_CLOEXEC) } ?? dup(STDIN_FILENO)
    guard descriptor >= 0 else { throw GlossaError.cannot("read", name) }
    self.name = name
    self.budget = budget
    // One byte more than a small file holds lets a single block reach its end.
    var status = stat()
    let hasSize = fstat(descriptor, &status) == 0 && status.st_mode & S_IFMT == S_IFREG && status.st_size > 0
    capacity = hasSize ? min(Int(clamping: status.st_size), Self.blockSize) + 1 : Self.blockSize
  }

  deinit { if descriptor >= 0 { close(descriptor) } }

  func read() throws -> [UInt8]? {
    guard !isAtEnd else { return nil }
    let block = try [UInt8](unsafeUninitializedCapacity: capacity) { buffer, count in
      while count < capacity, !isAtEnd, !isLive || count == 0, let start = buffer.baseAddress {
        let received = readDescriptor(descriptor, start + count, capacity - count)
        guard received >= 0 || errno == EINTR else { throw GlossaError.cannot("read", name) }
        isAtEnd = received == 0
        count += max(received, 0)
      }
    }
    budget.credit(compressedSize: block.count)
    return block.isEmpty ? nil : block
  }
}

/// The system's `read`, whose name the protocol's method hides.
private func readDescriptor(_ descriptor: Int32, _ buffer: UnsafeMutableRawPointer, _ count: Int) -> Int {
  read(descriptor, buffer, count)
}

/// Bytes that are in memory already, followed by the rest of another source, if any.
final class MemorySource: ByteSource {
  private var bytes: ArraySlice<UInt8>
  private let rest: (any ByteSource)?

  init(_ bytes: ArraySlice<UInt8>, followedBy rest: (any ByteSource)? = nil) {
    self.bytes = bytes
    self.rest = rest
  }

  func read() throws -> [UInt8]? {
    guard !bytes.isEmpty else { return try rest?.read() }
    let block = Array(bytes.prefix(Self.blockSize + 1))
    bytes = block.count == bytes.count ? [] : bytes.dropFirst(block.count)
    return block
  }
}

extension URL {
  /// The path for messages and system calls. A relative one stays relative, as the user gave it.
  var givenPath: String {
    baseURL == nil || baseURL?.path == FileManager.default.currentDirectoryPath ? relativePath : path
  }

  /// The URL that stands for standard input wherever data is read. The command line writes it as `-`.
  package static var standardInputData: URL { URL(filePath: "/dev/stdin") }
}
