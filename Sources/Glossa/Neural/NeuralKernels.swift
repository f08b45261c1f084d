import CKernels

/// The inner loops of neural networks, for one vector width. `neural_kernels.h` describes them.
///
/// Each method checks the shapes that its kernel relies on.
package struct NeuralKernels: @unchecked Sendable {
  /// A table of pure functions, which is safe to share.
  package let table: glossa_neural_kernels
  /// Every kernel for 8-bit layers gives the same bits, so the fastest serves every width.
  let quantized = glossa_fastest_quantized_kernel().pointee

  /// The widest that this processor runs.
  package static let fastest = NeuralKernels(table: glossa_widest_neural_kernels().pointee)

  /// Every width that this processor runs.
  package static var all: [NeuralKernels] {
    let tables = Array((0...).lazy.map(glossa_neural_kernels_at).prefix { $0 != nil })
    return tables.compactMap { $0.map { NeuralKernels(table: $0.pointee) } }
  }

  private static let panelWidth = Int(GLOSSA_PANEL_WIDTH)

  /// y = x W + bias, if there is a kernel for such weights. Returns whether there is.
  func multiply(
    _ x: MatrixView, by weights: WeightMatrix, adding bias: VectorView, into y: MatrixView,
    scratch: inout ScratchBuffer
  ) -> Bool {
    guard case .int16(let values) = weights.values, weights.pattern == nil,
      let first = values.buffer.baseAddress
    else { return false }
    precondition(
      x.rowCount == y.rowCount && x.columnCount == weights.rowCount && y.columnCount == weights.columnCount
        && bias.count == y.columnCount, "shapes differ")
    let panel = scratch.matrix(rowCount: weights.rowCount, columnCount: Self.panelWidth)
    table.dense(
      x.elements.start, x.rowCount, x.columnCount, first, weights.scales.vector.start, weights.scaleMask,
      bias.start, y.columnCount, y.elements.start, panel.start)
    return true
  }

  /// Self-attention over one sequence. A row of `projections` is a token's query, key and value.
  ///
  /// - Parameter relativePositionBias: For each head, a row of additions to the scores: one for each
  ///   distance from the query to the key, with distance 0 in the middle.
  package func attend(
    _ projections: MatrixView, headCount: Int, relativePositionBias: MatrixView?, into context: MatrixView,
    scratch: inout ScratchBuffer
  ) {
    let length = projections.rowCount
    let headSize = context.columnCount / headCount
    let reach = relativePositionBias.map { $0.columnCount / 2 } ?? length
    precondition(
      context.rowCount == length && projections.columnCount == 3 * headCount * headSize && length <= reach + 1
        && relativePositionBias?.rowCount ?? headCount == headCount, "shapes differ")
    let padded = (length + Self.panelWidth - 1) / Self.panelWidth * Self.panelWidth
    let count = padded * padded + max(padded, headSize) * Self.panelWidth
    table.attention(
      projections.elements.start, length, headCount, headSize, relativePositionBias?.elements.start, reach,
      context.elements.start, scratch.matrix(rowCount: 1, columnCount: count).start)
  }

  /// x = LayerNorm(x + addend), row by row.
  func normalize(
    _ x: MatrixView, adding addend: MatrixView, scale: VectorView, bias: VectorView, epsilon: Float
  ) {
    precondition(
      x.elements.count == addend.elements.count && scale.count == x.columnCount && bias.count == scale.count,
      "shapes differ")
    table.add_and_normalize(
      x.start, addend.start, x.rowCount, x.columnCount, scale.start, bias.start, epsilon)
  }

  /// x = x Φ(x), the Gaussian error linear unit.
  package func applyGELU(to x: VectorView) { table.gelu(x.start, x.count) }

  /// The same, and `slopes` become its derivatives.
  package func applyGELU(to x: VectorView, slopes: VectorView) {
    precondition(x.count == slopes.count, "lengths differ")
    table.gelu_with_slopes(x.start, slopes.start, x.count)
  }

  /// A faster `softmax`, for scores that are known to be finite.
  package func applySoftmax(to x: VectorView) {
    if !x.isEmpty { table.softmax(x.start, x.count) }
  }

  /// One step of Adam: moves `weights` against `gradient`, updates both moments, and clears `gradient`.
  package func descend(
    _ weights: VectorView, gradient: VectorView, firstMoments: VectorView, secondMoments: VectorView,
    step: glossa_adam_step
  ) {
    let count = weights.count
    precondition(
      gradient.count == count && firstMoments.count == count && secondMoments.count == count, "lengths differ"
    )
    table.adam(weights.start, gradient.start, firstMoments.start, secondMoments.start, count, step)
  }
}
