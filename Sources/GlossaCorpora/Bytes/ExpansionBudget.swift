import Glossa

/// How many more bytes one input may expand to. Archives inside it draw on the same budget.
final class ExpansionBudget: Sendable {
  private let sizes = Locked((read: 0, expanded: 0))

  /// The bytes that were read from disk or from a pipe.
  var readSize: Int { sizes.withLock { $0.read } }

  /// Raises the allowance for bytes that were really read.
  func credit(compressedSize: Int) {
    sizes.withLock { $0.read += compressedSize }
  }

  /// Throws unless `size` more bytes are allowed.
  func require(_ size: Int, for name: String) throws {
    guard sizes.withLock({ $0.expanded + size > Limits.freeExpansion + $0.read * Limits.expansionRatio })
    else { return }
    throw GlossaError(
      "expands past the limit of \(Limits.freeExpansion >> 20) MB plus \(Limits.expansionRatio) times its size",
      remedy: "If you trust the archive, unpack it first.", file: name)
  }

  /// Takes `size` bytes from the allowance.
  func spend(_ size: Int, on name: String) throws {
    try require(size, for: name)
    sizes.withLock { $0.expanded += size }
  }
}
