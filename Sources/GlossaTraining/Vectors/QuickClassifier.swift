import Glossa

/// Logistic regression on an encoder's vectors alone, which is quick enough to fit again after every few labels.
///
/// It minimizes `cost` · Σ log loss + ½ ‖weights‖², with a softmax over the labels or a sigmoid for each.
package struct QuickClassifier: Sendable {
  /// What `transfer` uses where examples are few.
  private static let cost: Float = 30

  /// A row for each label.
  let weights: MatrixView
  let bias: [Float]
  package let isMultiLabel: Bool

  /// - Parameters:
  ///   - examples: A vector of length 1 for each example. There may be none.
  ///   - labels: Each example's labels, numbered from 0.
  ///   - labelCount: How many labels there are.
  ///   - names: The vector of each label's name, which counts as one more example of it.
  ///   - isMultiLabel: Whether a text may have several labels.
  package init(
    examples: MatrixView, labels: [[Int]], labelCount: Int, names: MatrixView? = nil,
    isMultiLabel: Bool = false
  ) {
    let dimension = examples.columnCount
    let rows = examples.appending(names ?? examples.rows(0..<0))
    let targets = labels + (0..<(names?.rowCount ?? 0)).map { [$0] }
    // Centred vectors take fewer steps. A last column of ones carries the bias.
    let mean = rows.meanRow
    let inputs = MatrixView(rowCount: rows.rowCount, columnCount: dimension + 1)
    for row in 0..<rows.rowCount {
      inputs[row].fill(with: 1)
      for column in 0..<dimension { inputs[row][column] = rows[row][column] - mean[column] }
    }
    let parameters = MutableBuffer<Float>(zeros: labelCount * (dimension + 1))
    if labelCount > 0, rows.rowCount > 0 {
      let problem = Problem(inputs: inputs, targets: targets, isMultiLabel: isMultiLabel)
      LBFGS(maximumIterations: 100, tolerance: 1e-3).minimize(parameters, objective: problem.loss) { _ in true
      }
    }
    let fitted = MatrixView(parameters, columnCount: dimension + 1)
    weights = fitted.columns(0..<dimension)
    bias = (0..<labelCount).map { label in
      zip(fitted[label], mean).reduce(fitted[label][dimension]) { $0 - $1.0 * $1.1 }
    }
    self.isMultiLabel = isMultiLabel
  }

  package var labelCount: Int { bias.count }

  /// A row for each vector, with a column for each label.
  package func probabilities(of vectors: MatrixView) -> MatrixView {
    let scores = scores(of: vectors)
    Parallel.forEachBlock(of: scores.rowCount, size: 1024) { block in
      for row in block.map({ scores[$0] }) {
        if !isMultiLabel { softmax(row) }
        for label in row.indices where isMultiLabel { row[label] = sigmoid(row[label]) }
      }
    }
    return scores
  }

  /// The same as log odds.
  func scores(of vectors: MatrixView) -> MatrixView {
    let scores = MatrixView(rowCount: vectors.rowCount, columnCount: labelCount)
    Parallel.forEachBlock(of: vectors.rowCount, size: 1024) { block in
      for row in block { scores[row].assign(bias) }
      BLAS.multiply(vectors.rows(block), weights.transposed, into: scores.rows(block), beta: 1)
    }
    return scores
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
