import Glossa

/// The top layers of an encoder, and the dense layer that scores the vectors that they give.
struct TunedWeights {
  let layers: [TransformerLayer]
  let head: DenseLayer

  /// A row of scores for each row of `vectors`.
  func scores(of vectors: MatrixView) -> MatrixView {
    let scores = MatrixView(rowCount: vectors.rowCount, columnCount: head.outputCount)
    var scratch = ScratchBuffer()
    head.apply(to: vectors, into: scores, scratch: &scratch)
    return scores
  }
}
