/// y = x W + b, for a batch of rows x.
package struct DenseLayer: AffineLayer {
  /// A row for each input.
  package let weights: WeightMatrix
  package let bias: StoredArray<Float>

  /// `weights` holds a row of `bias.count` values for each input.
  package init(weights: [Float], bias: [Float], precision: WeightMatrix.Precision = .int16) {
    self.weights = WeightMatrix(weights, columnCount: bias.count, precision: precision)
    self.bias = StoredArray(bias)
  }

  /// `weights` has a row for each input.
  package init(weights: MatrixView, bias: VectorView, precision: WeightMatrix.Precision = .int16) {
    self.weights = WeightMatrix(weights, precision: precision)
    self.bias = StoredArray(Array(bias))
  }

  package var inputCount: Int { weights.rowCount }
  package var outputCount: Int { weights.columnCount }

  package func widenWeights(into matrix: MatrixView) { weights.widen(into: matrix) }

  /// Dense 16-bit weights are multiplied where they lie in the file, and a row's result does not depend on its
  /// batch. Others are widened for BLAS.
  package func apply(
    to x: MatrixView, into y: MatrixView, scratch: inout ScratchBuffer, kernels: NeuralKernels = .fastest
  ) {
    if kernels.multiply(x, by: weights, adding: bias.vector, into: y, scratch: &scratch) { return }
    let widened = scratch.matrix(rowCount: inputCount, columnCount: outputCount)
    weights.widen(into: widened)
    y.fillRows(with: bias.vector)
    BLAS.multiply(x, widened, into: y, beta: 1)
  }
}

extension DenseLayer {
  package init(component: ModelComponent) throws {
    try component.expect(kind: "dense_layer")
    weights = try component.child("weights")
    bias = try component.section("bias", count: weights.columnCount)
    try component.require(inputCount > 0, "it has no inputs")
  }

  package var component: ModelComponent {
    ModelComponent(
      kind: "dense_layer", sections: ["bias": bias.bytes], children: ["weights": weights.component])
  }
}
