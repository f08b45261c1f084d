import Glossa

/// Fits the joined features, and gives back the weights of the plain sparse ones. Those of the plain
/// embedding are kept aside.
struct SeparatingSolver: LinearSolver {
  private let joined: LinearFit
  private let features: TransferFeatures
  private let termWeight: Float
  /// A row for each of the embedding's numbers and a column for each label. Each strip fills its own columns.
  private let kept: MatrixView

  init(_ fit: LinearFit, features: TransferFeatures, termWeight: Float, rows: [Int]) {
    joined = LinearFit(solver: fit.solver, problem: fit.problem.selecting(rows))
    self.features = features
    self.termWeight = termWeight
    kept = MatrixView(rowCount: features.mean.count, columnCount: fit.problem.labelWeights.count)
  }

  var embeddingWeights: WeightMatrix { WeightMatrix(kept, precision: .int16) }

  func strips(columnCount: Int) -> [Range<Int>] { joined.solver.strips(columnCount: columnCount) }

  /// w · (v - mean) / spread = (w / spread) · v - (w / spread) · mean, and the last term joins the bias.
  func fit(_ sparse: LinearProblem, columns: Range<Int>, monitor: ProgressMonitor) throws -> WeightStrip {
    var strip = try joined.solver.fit(joined.problem, columns: columns, monitor: monitor)
    let termCount = sparse.matrix.columnCount
    for (place, mean) in features.mean.enumerated() {
      for (lane, column) in columns.enumerated() {
        let weight = strip.weights[(termCount + place) * strip.stride + lane] / features.spread
        strip.bias[lane] -= weight * mean
        if sparse.columnCount == 1 {
          kept[place][0] = -weight
          kept[place][1] = weight
        } else {
          kept[place][column] = weight
        }
      }
    }
    BLAS.scale(strip.weights.vector.part(0..<termCount * strip.stride), by: termWeight)
    return strip
  }
}
