import Glossa

/// Multinomial logistic regression, by L-BFGS:
///
///     minimize  (‖W‖² + ‖b‖²) / (2 · cost) - Σᵢ weightᵢ · ln P(labelᵢ | xᵢ),  with P = softmax(W xᵢ + b)
///
/// Where a column is a label against the rest, P is the sigmoid of its score.
struct MaximumEntropySolver: LinearSolver {
  var cost: Float
  var tolerance = 2e-3

  /// How many vectors of the weights' size L-BFGS keeps.
  static let copyCount = 13

  func strips(columnCount: Int) -> [Range<Int>] { [0..<columnCount] }

  func fit(_ problem: LinearProblem, columns: Range<Int>, monitor: ProgressMonitor) throws -> WeightStrip {
    let bytes = Int64(4 * Self.copyCount) * Int64(problem.matrix.columnCount) * Int64(problem.columnCount)
    guard bytes < ProcessInfo.processInfo.physicalMemory / 2 else {
      throw GlossaError(
        "maximum entropy needs \(Int(clamping: bytes).asFileSize) of memory for these features and labels",
        remedy: "Use \(setting: "algorithm", "svm"), or a smaller \(setting: "vocabularySize").")
    }
    let objective = Objective(problem, cost: cost)
    let weights = MutableBuffer<Float>(zeros: (problem.matrix.columnCount + 1) * objective.width)
    try LBFGS(tolerance: tolerance).minimize(weights, objective: objective.value) { _ in
      try monitor.checkCancellation()
      return true
    }
    return WeightStrip(
      columns: columns, weights: weights, lanes: objective.width, stride: objective.width,
      bias: Array(weights.elements.suffix(objective.width).prefix(columns.count)))
  }

  /// The objective over a row of weights for each feature, and a last row for the bias.
  struct Objective {
    /// The columns, padded to whole vectors.
    let width: Int
    private let problem: LinearProblem
    private let cost: Float
    private let byFeature: SparseMatrix
    /// For each row, weight · (P - truth).
    private let errors: MatrixView

    init(_ problem: LinearProblem, cost: Float) {
      self.problem = problem
      self.cost = cost
      width = problem.columnCount == 1 ? 1 : (problem.columnCount + 7) / 8 * 8
      byFeature = problem.matrix.transposed()
      errors = MatrixView(rowCount: problem.matrix.rows.count, columnCount: width)
    }

    func value(at weights: MutableBuffer<Float>, gradient: MutableBuffer<Float>) -> Double {
      let rows = problem.matrix.rows
      let byWeights = MatrixView(gradient, columnCount: width)
      let matrix = MatrixView(weights, columnCount: width)
      let bias = matrix.rowCount - 1
      let losses = Parallel.mapBlocks(of: rows.count, size: 256) { block in
        block.reduce(0.0) { loss, index in
          let scores = errors[index]
          scores.assign(matrix[bias])
          matrix.addRows(rows[index], to: scores)
          return loss
            + Double(Self.turnIntoErrors(scores.part(0..<problem.columnCount), ofRow: index, of: problem))
        }
      }
      gradient.assign(weights)
      gradient.scale(by: 1 / cost)
      Parallel.forEachBlock(of: byFeature.rows.count, size: 1024) { features in
        for feature in features { errors.addRows(byFeature.rows[feature], to: byWeights[feature]) }
      }
      BLAS.multiply(
        errors.transposed, [Float](repeating: 1, count: rows.count), into: byWeights[bias], beta: 1)
      return losses.reduce(0, +) + weights.dot(weights) / Double(2 * cost)
    }

    /// Replaces a row's scores by the loss's derivatives, and returns the loss.
    static func turnIntoErrors(_ scores: VectorView, ofRow row: Int, of problem: LinearProblem) -> Float {
      let positives = problem.columns(ofRow: row)
      guard problem.isMultiLabel || scores.count == 1 else {
        let truth = scores[positives[0]]
        let weight = problem.weight(ofRow: row, positiveIn: positives[0])
        let loss = softmax(scores) - truth
        scores[positives[0]] -= 1
        scores.scale(by: weight)
        return weight * loss
      }
      return scores.indices.reduce(0) { loss, column in
        let isPositive = positives.contains(column)
        let weight = problem.weight(ofRow: row, positiveIn: isPositive ? column : nil)
        let against = isPositive ? -scores[column] : scores[column]
        scores[column] = (isPositive ? -weight : weight) * sigmoid(against)
        return loss + weight * softplus(against)
      }
    }
  }
}
