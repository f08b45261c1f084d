import Glossa

/// Each text's sparse features, followed by its embedding.
///
/// Embeddings are centred on the training texts' mean and scaled to a mean square length of 1. Many encoders
/// put all texts close together, which would otherwise leave little for a regularized model to use.
struct TransferFeatures {
  private let sparse: SparseMatrix
  private let vectors: [StoredArray<Float>]
  let mean: [Float]
  let spread: Float

  /// The training `rows` decide the centre and the scale.
  init(sparse: SparseMatrix, vectors: [StoredArray<Float>], rows: [Int]) {
    var sums = [Double](repeating: 0, count: vectors[0].count)
    var squares = 0.0
    for vector in rows.map({ vectors[$0] }) {
      for (index, value) in vector.buffer.enumerated() {
        sums[index] += Double(value)
        squares += Double(value * value)
      }
    }
    let centre = sums.map { $0 / Double(rows.count) }
    let variance = centre.reduce(squares / Double(rows.count)) { $0 - $1 * $1 }
    self.sparse = sparse
    self.vectors = vectors
    mean = centre.map(Float.init)
    spread = variance > 1e-6 ? Float(variance.squareRoot()) : 1
  }

  /// The rows, with the sparse features scaled by `termWeight`.
  func matrix(termWeight: Float) -> SparseMatrix {
    let starts = offsets(ofLengths: sparse.rows.lazy.map { $0.count + mean.count })
    let ids = MutableBuffer<UInt32>(uninitializedCount: starts[sparse.rows.count])
    let values = MutableBuffer<Float>(uninitializedCount: ids.count)
    let rows = sparse.rows.enumerated().map { index, row in
      let ids = ids.start + starts[index]
      let values = values.start + starts[index]
      for entry in 0..<row.count {
        ids[entry] = row.ids[entry]
        values[entry] = termWeight * row.values[entry]
      }
      for (place, value) in vectors[index].buffer.enumerated() {
        ids[row.count + place] = UInt32(sparse.columnCount + place)
        values[row.count + place] = (value - mean[place]) / spread
      }
      return SparseMatrix.Row(ids: ids, values: values, count: row.count + mean.count)
    }
    return SparseMatrix(rows: rows, columnCount: sparse.columnCount + mean.count, owners: [ids, values])
  }
}
