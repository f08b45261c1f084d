import Glossa

/// Fits ordered labels by asking, at each step of the order, whether a text's label is above it (Frank and
/// Hall, 2001). Every example then teaches every step, and a near miss counts for less than a far one.
///
/// With mₖ the score for "above label k", label l scores m₀ + … + mₗ₋₁. A softmax over those makes mₖ the log odds
/// of label k + 1 against label k, so the model stays linear, and is stored and run like any other.
struct OrdinalSolver: LinearSolver {
  let base: any LinearSolver

  func strips(columnCount: Int) -> [Range<Int>] { [0..<columnCount] }

  func fit(_ problem: LinearProblem, columns: Range<Int>, monitor: ProgressMonitor) throws -> WeightStrip {
    let count = columns.count
    let below = (0..<count).map { Array(0..<$0) }
    let steps = LinearProblem(
      matrix: problem.matrix, targets: problem.targets.map { below[$0[0]] },
      labelWeights: Array(repeating: 1, count: count - 1), isMultiLabel: true)
    let memory = MutableBuffer<Float>(zeros: (problem.matrix.columnCount + 2) * count)
    // Below the features' rows stand the bias and the shared weights.
    let sums = MatrixView(memory, columnCount: count)
    let bias = sums[problem.matrix.columnCount]
    let shared = sums[problem.matrix.columnCount + 1]
    var hasShared = false
    for part in base.strips(columnCount: count - 1) {
      let strip = try base.fit(steps, columns: part, monitor: monitor)
      hasShared = strip.shared != nil
      for (lane, step) in part.enumerated() {
        for feature in 0..<problem.matrix.columnCount {
          sums[feature][step + 1] = sums[feature][step] + strip.weights[feature * strip.stride + lane]
        }
        bias[step + 1] = bias[step] + strip.bias[lane]
        shared[step + 1] = shared[step] + (strip.shared?[lane] ?? 0)
      }
    }
    // Measured from their mean, a feature's weights say which labels it speaks for.
    for row in (0..<sums.rowCount).map({ sums[$0] }) {
      let mean = row.reduce(0, +) / Float(count)
      for label in row.indices { row[label] -= mean }
    }
    return WeightStrip(
      columns: columns, weights: memory, lanes: count, stride: count, bias: Array(bias),
      shared: hasShared ? Array(shared) : nil)
  }
}
