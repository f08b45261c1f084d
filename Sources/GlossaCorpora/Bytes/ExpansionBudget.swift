import Glossa

/// How many more bytes one input may expand to. Archives inside it draw on the same budget.
final class ExpansionBudget: Sendable {
  private let allowance = Locked(Limits.freeExpansion)

  /// Raises the allowance for bytes that were really read.
  func credit(compressedSize: Int) {
    allowance.withLock { $0 += compressedSize * Limits.expansionRatio }
  }

  /// Throws unless `size` more bytes are allowed.
  func require(_ size: Int, for name: String) throws {
    guard allowance.withLock({ $0 }) < size else { return }
    throw GlossaError(
      "expands past the limit of \(Limits.freeExpansion >> 20) MB plus \(Limits.expansionRatio) times its size",
      remedy: "If you trust the archive, unpack it first.", file: name)
  }

  /// Takes `size` bytes from the allowance.
  func spend(_ size: Int, on name: String) throws {
    try require(size, for: name)
    allowance.withLock { $0 -= size }
  }
}
