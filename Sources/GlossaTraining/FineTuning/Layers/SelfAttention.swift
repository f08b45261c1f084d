import Glossa

/// Multi-head attention over one sequence. A row of `projections` is a piece's query, key and value.
///
/// For each head, P = softmax(Q Kᵀ / √d + bias), and the context is P V.
struct SelfAttention {
  let headCount: Int
  /// It is not trained, since frozen layers share it.
  let relativePositionBias: MatrixView?

  func forward(_ projections: MatrixView, into context: MatrixView, scratch: inout ScratchBuffer) {
    NeuralKernels.fastest.attend(
      projections, headCount: headCount, relativePositionBias: relativePositionBias, into: context,
      scratch: &scratch)
  }

  /// ∂V = Pᵀ ∂C and ∂P = ∂C Vᵀ. Through the softmax, ∂S = P ⊙ (∂P − Σⱼ P ⊙ ∂P). Then ∂Q = ∂S K / √d and
  /// ∂K = ∂Sᵀ Q / √d. P is computed again, since keeping it would take memory with the square of the length.
  func backward(
    _ contextErrors: MatrixView, projections: MatrixView, into errors: MatrixView,
    scratch: inout ScratchBuffer
  ) {
    let length = projections.rowCount
    let width = contextErrors.columnCount
    let size = width / headCount
    let scale = 1 / Float(size).squareRoot()
    let memory = scratch.matrix(rowCount: 2 * length, columnCount: length)
    let probabilities = memory.rows(0..<length)
    let scoreErrors = memory.rows(length..<2 * length)
    for head in 0..<headCount {
      let queries = head * size..<(head + 1) * size
      let keys = width + queries.lowerBound..<width + queries.upperBound
      let values = width + keys.lowerBound..<width + keys.upperBound
      let contextErrors = contextErrors.columns(queries)

      BLAS.multiply(
        projections.columns(queries), projections.columns(keys).transposed, into: probabilities, alpha: scale)
      BLAS.multiply(contextErrors, projections.columns(values).transposed, into: scoreErrors)
      for query in 0..<length {
        let p = probabilities[query]
        if let bias = relativePositionBias?[head] {
          let first = bias.count / 2 - query
          p.add(bias.part(first..<first + length))
        }
        NeuralKernels.fastest.applySoftmax(to: p)
        let error = scoreErrors[query]
        error.multiply(by: p)
        error.add(p, times: -error.sum)
      }
      BLAS.multiply(probabilities.transposed, contextErrors, into: errors.columns(values))
      BLAS.multiply(scoreErrors, projections.columns(keys), into: errors.columns(queries), alpha: scale)
      BLAS.multiply(
        scoreErrors.transposed, projections.columns(queries), into: errors.columns(keys), alpha: scale)
    }
  }
}
