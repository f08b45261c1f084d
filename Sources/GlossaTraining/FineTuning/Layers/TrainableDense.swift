import Glossa

/// y = x W + b, with its gradients. Here and in the other layers, "errors" are the loss's derivatives.
struct TrainableDense {
  /// How many rows of W one job computes the gradient of: enough to repay reading the errors.
  private static let blockRows = 384

  let weights: AdamParameters
  let bias: AdamParameters

  init(_ layer: any AffineLayer) {
    weights = AdamParameters(rowCount: layer.inputCount, columnCount: layer.outputCount)
    layer.widenWeights(into: weights.values)
    bias = AdamParameters(copying: layer.bias.vector)
  }

  var outputCount: Int { weights.values.columnCount }

  func stored(precision: WeightMatrix.Precision = .int16) -> DenseLayer {
    DenseLayer(weights: weights.values, bias: bias.values[0], precision: precision)
  }

  func forward(_ x: MatrixView, into y: MatrixView) {
    y.fillRows(with: bias.values[0])
    BLAS.multiply(x, weights.values, into: y, beta: 1)
  }

  /// ∂x = ∂y Wᵀ + beta · ∂x.
  func backward(_ errors: MatrixView, into inputErrors: MatrixView, beta: Float = 0) {
    BLAS.multiply(errors, weights.values.transposed, into: inputErrors, beta: beta)
  }

  /// ∂W = xᵀ ∂y, and ∂b = Σ ∂y.
  func gradients(inputs: MatrixView, errors: MatrixView) -> [Gradient] {
    let blocks = stride(from: 0, to: inputs.columnCount, by: Self.blockRows).map { first in
      let rows = first..<min(inputs.columnCount, first + Self.blockRows)
      return Gradient(parameters: weights, rows: rows) {
        BLAS.multiply(inputs.columns(rows).transposed, errors, into: $0)
      }
    }
    return blocks + [.ofBias(bias, errors: errors)]
  }
}
