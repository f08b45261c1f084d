import CZlib
import Glossa

/// Passes bytes on, and throws unless they come to the promised size and CRC-32.
final class VerifyingSource: ByteSource {
  private let source: any ByteSource
  private let expectedChecksum: Int64
  private let failure: GlossaError
  private var remaining: Int64
  private var checksum: uLong = 0

  init(_ source: any ByteSource, size: Int64, checksum: Int64, failure: GlossaError) {
    self.source = source
    self.failure = failure
    remaining = size
    expectedChecksum = checksum
  }

  func read() throws -> [UInt8]? {
    guard let block = try source.read() else {
      guard remaining == 0 else { throw failure }
      return nil
    }
    remaining -= Int64(block.count)
    checksum = crc32(checksum, block, uInt(block.count))
    guard remaining > 0 || remaining == 0 && checksum == expectedChecksum else { throw failure }
    return block
  }
}
