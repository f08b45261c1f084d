/// Hears that `completed` of `total` steps are done, on any thread. It stops the work by throwing.
package typealias EmbeddingReport = (_ completed: Int, _ total: Int) throws -> Void

/// One way to compute the vectors of a ``TextEncoder``, which describes the rows that these methods fill.
///
/// The rows start as zeros, and do not depend on the number of threads.
package protocol Embedder: StoredComponent, Sendable {
  var dimension: Int { get }
  var layerCount: Int { get }

  func keepingLayers(_ count: Int) -> Self

  func embed(texts: [String], into rows: UnsafeMutablePointer<Float>, report: EmbeddingReport) rethrows

  func embed(
    words sentences: [[String]], layers: [Int], into rows: UnsafeMutablePointer<Float>,
    report: EmbeddingReport
  ) rethrows

  func coverage(of texts: [String]) -> WordCoverage

  func knownPieceCount(in text: String) -> Int
}

/// How many bytes of some texts lie in words, and how many of those in words that an encoder knows.
package struct WordCoverage {
  private(set) var known = 0
  private(set) var total = 0

  mutating func add(byteCount: Int, isKnown: Bool) {
    total += byteCount
    if isKnown { known += byteCount }
  }
}

/// Scales a vector to length 1, unless it is all zeros.
func scaleToUnitLength(_ vector: UnsafeMutablePointer<Float>, count: Int) {
  var squares: Float = 0
  for index in 0..<count { squares += vector[index] * vector[index] }
  guard squares > 0 else { return }
  let factor = 1 / squares.squareRoot()
  for index in 0..<count { vector[index] *= factor }
}

/// Where each of consecutive runs of these lengths starts, and then where the last ends.
package func offsets(ofLengths lengths: some Sequence<Int>) -> [Int] {
  lengths.reduce(into: [0]) { $0.append($0[$0.count - 1] + $1) }
}
