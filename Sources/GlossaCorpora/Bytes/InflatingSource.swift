import CZlib
import Glossa

/// The bytes that a gzip file or a zip entry expands to.
final class InflatingSource: ByteSource {
  enum Wrapper {
    /// One gzip member, or several in a row.
    case gzip
    /// A bare deflate stream, which should expand to `size` bytes.
    case zipEntry(size: Int)
  }

  private let source: any ByteSource
  private let name: String
  private let budget: ExpansionBudget
  private let isGzip: Bool
  private let capacity: Int
  // zlib keeps a pointer to its stream, so the stream must not move.
  private let stream = UnsafeMutablePointer<z_stream>.allocate(capacity: 1)
  private var input: ArraySlice<UInt8> = []
  private var isBetweenMembers = false
  private var isAtEnd = false

  init(_ source: any ByteSource, wrapper: Wrapper, name: String, budget: ExpansionBudget) {
    self.source = source
    self.name = name
    self.budget = budget
    switch wrapper {
    case .gzip: (isGzip, capacity) = (true, Self.blockSize)
    case .zipEntry(let size): (isGzip, capacity) = (false, min(size, Self.blockSize) + 1)
    }
    stream.initialize(to: z_stream())
    // If this fails, so does the first `inflate`.
    inflateInit2_(
      stream, isGzip ? MAX_WBITS + 16 : -MAX_WBITS, ZLIB_VERSION, Int32(MemoryLayout<z_stream>.size))
  }

  deinit {
    inflateEnd(stream)
    stream.deallocate()
  }

  func read() throws -> [UInt8]? {
    guard !isAtEnd else { return nil }
    let block = try [UInt8](unsafeUninitializedCapacity: capacity) { buffer, count in
      stream.pointee.next_out = buffer.baseAddress
      stream.pointee.avail_out = uInt(capacity)
      while stream.pointee.avail_out > 0, !isAtEnd { try advance() }
      count = capacity - Int(stream.pointee.avail_out)
    }
    try budget.spend(block.count, on: name)
    return block.isEmpty ? nil : block
  }

  private func advance() throws {
    if input.isEmpty { input = try source.read()?[...] ?? [] }
    if isBetweenMembers {
      // Tape-minded programs pad a gzip file with zeros.
      isAtEnd = (input.first ?? 0) == 0
      isBetweenMembers = false
      inflateReset(stream)
      return
    }
    let status = input.withUnsafeBufferPointer { bytes in
      stream.pointee.next_in = UnsafeMutablePointer(mutating: bytes.baseAddress)
      stream.pointee.avail_in = uInt(bytes.count)
      return inflate(stream, Z_NO_FLUSH)
    }
    input = input.suffix(Int(stream.pointee.avail_in))
    switch status {
    case Z_OK: break
    case Z_STREAM_END: (isBetweenMembers, isAtEnd) = (isGzip, !isGzip)
    default:
      throw GlossaError(
        "the compressed data is \(status == Z_BUF_ERROR ? "cut short" : "damaged")",
        remedy: "Copy or download the file again.", file: name)
    }
  }
}
