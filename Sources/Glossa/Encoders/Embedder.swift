/// Hears that `completed` of `total` steps are done, on any thread. It stops the work by throwing.
package typealias EmbeddingReport = (_ completed: Int, _ total: Int) throws -> Void

/// One way to compute the vectors of a ``TextEncoder``, which describes the rows that these methods fill.
///
/// The rows start as zeros, and do not depend on the number of threads.
package protocol Embedder: StoredComponent, Sendable {
  var dimension: Int { get }
  var layerCount: Int { get }
  var inventory: any PieceInventory { get }

  func keepingLayers(_ count: Int) -> Self

  /// This embedder with weights of 8 bits.
  func quantized() -> Self

  /// This embedder with only the pieces that have these rising ids, and with their vectors in 8 bits. It may fail
  /// if they lack an essential one.
  func keepingPieces(_ ids: [Int]) -> Self?

  func embed(texts: [String], into rows: MatrixView, report: EmbeddingReport) rethrows

  func embed(
    words sentences: [[String]], layers: [Int], into rows: MatrixView,
    report: EmbeddingReport
  ) rethrows

  func coverage(of texts: [String]) -> WordCoverage

  func knownPieceCount(in text: String) -> Int
}
