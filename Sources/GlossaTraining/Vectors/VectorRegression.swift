import Glossa

/// Logistic regression on an encoder's vectors alone.
///
/// It minimizes `cost` · Σ log loss + ½ ‖weights‖², with a softmax over the labels or a sigmoid for each.
struct VectorRegression {
  /// What `transfer` uses where examples are few.
  private static let cost: Float = 30

  /// A row for each label.
  let weights: MatrixView
  let bias: [Float]

  init(_ vectors: MatrixView, targets: [[Int]], labelCount: Int, isMultiLabel: Bool) {
    let dimension = vectors.columnCount
    // Centred vectors take fewer steps. A last column of ones carries the bias.
    let inputs = MatrixView(rowCount: vectors.rowCount, columnCount: dimension + 1)
    inputs.elements.fill(with: 1)
    inputs.columns(0..<dimension).assign(vectors.centred)
    let parameters = MutableBuffer<Float>(zeros: labelCount * (dimension + 1))
    if labelCount > 0, vectors.rowCount > 0 {
      let problem = Problem(inputs: inputs, targets: targets, isMultiLabel: isMultiLabel)
      LBFGS(maximumIterations: 100, tolerance: 1e-3).minimize(parameters, objective: problem.loss) { _ in true
      }
    }
    let fitted = MatrixView(parameters, columnCount: dimension + 1)
    let mean = vectors.meanRow
    weights = fitted.columns(0..<dimension)
    bias = (0..<labelCount).map { label in
      zip(fitted[label], mean).reduce(fitted[label][dimension]) { $0 - $1.0 * $1.1 }
    }
  }

  private struct Problem {
    let inputs: MatrixView
    let targets: [[Int]]
    let isMultiLabel: Bool

    /// The objective at `parameters`, whose gradient is written to `gradient`.
    func loss(at parameters: MutableBuffer<Float>, gradient: MutableBuffer<Float>) -> Double {
      let weights = MatrixView(parameters, columnCount: inputs.columnCount)
      let errors = MatrixView(rowCount: inputs.rowCount, columnCount: weights.rowCount)
      let losses = Parallel.mapBlocks(of: inputs.rowCount, size: 256) { block in
        BLAS.multiply(inputs.rows(block), weights.transposed, into: errors.rows(block))
        return block.reduce(0) { $0 + Double(turnIntoErrors(errors[$1], labels: targets[$1])) }
      }
      gradient.assign(parameters)
      let slopes = MatrixView(gradient, columnCount: inputs.columnCount)
      Parallel.forEachBlock(of: inputs.columnCount, size: 128) { block in
        BLAS.multiply(
          errors.transposed, inputs.columns(block), into: slopes.columns(block), alpha: cost, beta: 1)
      }
      return Double(cost) * losses.reduce(0, +) + parameters.dot(parameters) / 2
    }

    /// Replaces an example's scores with the slopes of its loss, and returns that loss.
    private func turnIntoErrors(_ scores: VectorView, labels: [Int]) -> Float {
      var loss = labels.reduce(0) { $0 - scores[$1] }
      if isMultiLabel {
        for label in scores.indices {
          loss += softplus(scores[label])
          scores[label] = sigmoid(scores[label])
        }
      } else {
        // An example with no label teaches a softmax nothing.
        loss += Float(labels.count) * softmax(scores)
        scores.scale(by: Float(labels.count))
      }
      for label in labels { scores[label] -= 1 }
      return loss
    }
  }
}
