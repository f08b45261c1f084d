import Glossa

/// An encoder's vector for every token of a corpus, computed once for all passes, folds and recipes.
struct TokenVectors {
  let reader: ContextReader
  let values: MatrixView
  /// For each component: its mean, and what gives it a variance of 1.
  let means: StoredArray<Float>
  let scales: StoredArray<Float>

  var width: Int { means.count }

  init(of sentences: [[String]], encoder: TextEncoder, monitor: ProgressMonitor) throws {
    reader = ContextReader(encoder: encoder, layers: Self.layers(of: encoder))
    let width = reader.width
    values = MatrixView(
      reading: try reader.vectors(for: sentences, report: TextEncoder.reporter(monitor)), columnCount: width)
    let count = Double(max(1, values.rowCount))
    var sums = [Double](repeating: 0, count: width)
    var squares = sums
    for token in 0..<values.rowCount {
      for (component, value) in values[token].enumerated() {
        sums[component] += Double(value)
        squares[component] += Double(value * value)
      }
    }
    means = StoredArray(sums.map { Float($0 / count) })
    scales = StoredArray(
      zip(sums, squares).map { (sum: Double, square: Double) -> Float in
        let variance: Double = square / count - sum * sum / (count * count)
        let deviation: Double = (max(0, variance) + 1e-8).squareRoot()
        return Float(1 / deviation)
      })
  }

  /// The vectors of some runs of tokens, end to end.
  func rows(of runs: [Range<Int>]) -> StoredArray<Float> {
    StoredArray(runs.flatMap { values.rows($0).elements })
  }

  /// Writes a token's vector, with each component at a mean of 0 and a variance of 1.
  func standardize(_ token: Int, into output: VectorView) {
    let vector = values[token]
    let means = means.vector
    let scales = scales.vector
    for component in output.indices {
      output[component] = (vector[component] - means[component]) * scales[component]
    }
  }

  /// The top layer is shaped by the encoder's own task, and a lower one says more about single words.
  static func layers(of encoder: TextEncoder) -> [Int] {
    Set([encoder.layerCount / 2, encoder.layerCount]).sorted()
  }
}
