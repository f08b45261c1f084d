import CKernels
import Glossa

/// Rows of features with their labels.
struct LinearProblem {
  let matrix: SparseMatrix
  /// The labels of each row.
  let targets: [[Int]]
  /// How much an example of each label counts.
  let labelWeights: [Float]
  let isMultiLabel: Bool

  /// Two labels that exclude each other need one column of weights, which is the second label's.
  var columnCount: Int { labelWeights.count == 2 && !isMultiLabel ? 1 : labelWeights.count }

  /// The columns in which a row is a positive example.
  func columns(ofRow row: Int) -> [Int] { columnCount > 1 ? targets[row] : targets[row][0] == 1 ? [0] : [] }

  /// The same, for some of the columns, without making an array.
  @inline(__always)
  func forEachColumn(ofRow row: Int, in columns: Range<Int>, _ body: (Int) -> Void) {
    let skipped = labelWeights.count - columnCount
    for label in targets[row] where columns.contains(label - skipped) { body(label - skipped) }
  }

  /// How much a row counts in a column where it is a positive example, or is not.
  func weight(ofRow row: Int, positiveIn column: Int?) -> Float {
    isMultiLabel ? column.map { labelWeights[$0] } ?? 1 : labelWeights[targets[row][0]]
  }

  func selecting(_ rows: [Int]) -> LinearProblem {
    LinearProblem(
      matrix: matrix.selecting(rows), targets: rows.map { targets[$0] }, labelWeights: labelWeights,
      isMultiLabel: isMultiLabel)
  }
}

extension ClassificationTask {
  func problem(_ matrix: SparseMatrix) -> LinearProblem {
    LinearProblem(matrix: matrix, targets: targets, labelWeights: labelWeights, isMultiLabel: isMultiLabel)
  }
}

/// Fits the weights of a linear model, a strip of columns at a time. Strips are independent.
protocol LinearSolver {
  func strips(columnCount: Int) -> [Range<Int>]
  func fit(_ problem: LinearProblem, columns: Range<Int>, monitor: ProgressMonitor) throws -> WeightStrip
}

extension LinearSolver {
  /// Sixteen weights fill a cache line.
  func strips(columnCount: Int) -> [Range<Int>] {
    stride(from: 0, to: columnCount, by: 16).map { $0..<min(columnCount, $0 + 16) }
  }
}

/// The fitted weights of some columns: feature f's start at `weights[f * stride]`.
struct WeightStrip {
  let columns: Range<Int>
  let weights: MutableBuffer<Float>
  /// How many weights a feature has, unused ones included.
  let lanes: Int
  let stride: Int
  var bias: [Float]
  /// Weights that every feature has besides its own.
  var shared: [Float]?
  /// What a later fit can start from, if the solver was asked for that.
  var duals: DualSolution?

  /// The narrowest strip that the kernels have for `columns`.
  static func lanes(for columns: Range<Int>) -> Int { [1, 4, 8].first { columns.count <= $0 } ?? 16 }

  /// Writes one score for each of `columns`.
  func score(_ row: SparseMatrix.Row, into scores: VectorView) {
    withUnsafeTemporaryAllocation(of: Float.self, capacity: lanes) { sums in
      sums.initialize(repeating: 0)
      if stride == lanes {
        glossa_sum_rows(weights.start, lanes, row.ids, row.values, row.count, sums.baseAddress)
      } else {
        glossa_strip_scores(weights.start, lanes, stride, row, sums.baseAddress)
      }
      let total = shared == nil ? 0 : row.total
      for lane in 0..<columns.count { scores[lane] = sums[lane] + bias[lane] + total * (shared?[lane] ?? 0) }
    }
  }
}
