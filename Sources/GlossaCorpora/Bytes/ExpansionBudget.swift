import Glossa

/// How many more bytes one input may expand to. Archives inside it draw on the same budget.
final class ExpansionBudget: Sendable {
  private let sizes = Locked((read: Int64(0), expanded: Int64(0)))

  /// The bytes that were read from disk or from a pipe.
  var readSize: Int64 { sizes.withLock { $0.read } }

  /// Raises the allowance for bytes that were really read.
  func credit(compressedSize: Int) {
    sizes.withLock { $0.read += Int64(compressedSize) }
  }

  /// Throws unless `size` more bytes are allowed.
  func require(_ size: Int64, for name: String) throws {
    let (read, expanded) = sizes.withLock { $0 }
    let allowance = Int64(Limits.freeExpansion) + read * Int64(Limits.expansionRatio)
    guard expanded + size > allowance else { return }
    throw GlossaError(
      "expands past the limit of \(Limits.freeExpansion >> 20) MB plus \(Limits.expansionRatio) times its size",
      remedy: "If you trust the archive, unpack it first.", file: name)
  }

  /// Throws if the first block of a gzip file already expands too far.
  ///
  /// Gzip declares no size to trust. Expanding a bomb and dropping the bytes takes a moment, where reading them
  /// as rows until the limit would take minutes.
  func requireRoom(forGzipStarting head: [UInt8], name: String) throws {
    let greatestRatio = 1032
    guard head.count * greatestRatio > Limits.freeExpansion else { return }
    let unlimited = ExpansionBudget()
    unlimited.credit(compressedSize: head.count * greatestRatio)
    let probe = InflatingSource(MemorySource(head[...]), wrapper: .gzip, name: name, budget: unlimited)
    var size: Int64 = 0
    // The probe ends in an error wherever the block does. Real damage is met again by the reader.
    while let block = try? probe.read() {
      size += Int64(block.count)
      try require(size, for: name)
    }
  }

  /// Takes `size` bytes from the allowance.
  func spend(_ size: Int, on name: String) throws {
    try require(Int64(size), for: name)
    sizes.withLock { $0.expanded += Int64(size) }
  }
}
