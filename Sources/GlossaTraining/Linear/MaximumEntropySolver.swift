import CKernels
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
  private static let copyCount = 13

  func strips(columnCount: Int) -> [Range<Int>] { [0..<columnCount] }

  func fit(_ problem: LinearProblem, columns: Range<Int>, monitor: ProgressMonitor) throws -> WeightStrip {
    let bytes = 4 * Self.copyCount * problem.matrix.columnCount * problem.columnCount
    guard bytes < ProcessInfo.processInfo.physicalMemory / 2 else {
      throw GlossaError(
        "maximum entropy needs \(bytes.asFileSize) of memory for these features and labels",
        remedy: "Use --algorithm svm, or a smaller --vocabulary-size.")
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
    private let errors: MutableBuffer<Float>

    init(_ problem: LinearProblem, cost: Float) {
      self.problem = problem
      self.cost = cost
      width = problem.columnCount == 1 ? 1 : (problem.columnCount + 7) / 8 * 8
      byFeature = problem.matrix.transposed()
      errors = MutableBuffer(zeros: problem.matrix.rows.count * width)
    }

    func value(at weights: MutableBuffer<Float>, gradient: MutableBuffer<Float>) -> Double {
      let (rows, bias) = (problem.matrix.rows, weights.count - width)
      let losses = Parallel.mapBlocks(of: rows.count, size: 256) { block in
        block.reduce(0.0) { loss, index in
          let (row, scores) = (rows[index], errors.start + index * width)
          scores.update(from: weights.start + bias, count: width)
          glossa_sum_rows(weights.start, width, row.ids, row.values, row.count, scores)
          return loss + Double(turnIntoErrors(scores, ofRow: index))
        }
      }
      gradient.assign(weights)
      gradient.scale(by: 1 / cost)
      Parallel.forEachBlock(of: byFeature.rows.count, size: 1024) { features in
        for feature in features {
          let column = byFeature.rows[feature]
          glossa_sum_rows(
            errors.start, width, column.ids, column.values, column.count, gradient.start + feature * width)
        }
      }
      BLAS.multiply(
        BLAS.Matrix(errors.start, stride: width, transposed: true),
        vector: [Float](repeating: 1, count: rows.count),
        into: gradient.start + bias, rows: width, columns: rows.count, keeping: 1)
      return losses.reduce(0, +) + weights.dot(weights) / Double(2 * cost)
    }

    /// Replaces a row's scores by the loss's derivatives, and returns the loss.
    private func turnIntoErrors(_ start: UnsafeMutablePointer<Float>, ofRow row: Int) -> Float {
      let scores = UnsafeMutableBufferPointer(start: start, count: problem.columnCount)
      let positives = problem.columns(ofRow: row)
      guard problem.isMultiLabel || scores.count == 1 else {
        let (truth, weight) = (scores[positives[0]], problem.weight(ofRow: row, positiveIn: positives[0]))
        let loss = softmax(scores) - truth
        scores[positives[0]] -= 1
        for column in scores.indices { scores[column] *= weight }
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

/// ln(1 + exp(x)), without overflow.
func softplus(_ x: Float) -> Float { max(x, 0) + log1pf(expf(-x.magnitude)) }
