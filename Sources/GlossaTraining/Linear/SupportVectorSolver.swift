import CKernels
import Glossa

/// A linear support vector machine for each column against the rest:
///
///     minimize  ½ b² + ½ Σⱼ wⱼ² / vⱼ + cost · Σᵢ weightᵢ · max(0, 1 - yᵢ (w · xᵢ + b))²
///
/// by dual coordinate descent with shrinking (Hsieh et al., 2008), for all of a strip's columns at once.
/// The variances v are 1, or follow each feature's contrast between the column and the rest.
struct SupportVectorSolver: LinearSolver {
  var cost: Float
  /// How far the variances follow the features' contrast, from 0 to 1. See `FeatureContrast`.
  var contrast: Float = 0
  /// Stops when a pass adds less than this share to the dual objective.
  var tolerance: Float = 0.005
  var seed: UInt64 = 0
  /// A solution for some of the problem's rows, to start from.
  var warmStart: WarmStart?
  /// Whether each strip should hold on to its dual solution, for a later fit to start from.
  var keepsDuals = false
  /// What the strips are made of, if fits share it.
  var memory: StripMemory?

  func fit(_ problem: LinearProblem, columns: Range<Int>, monitor: ProgressMonitor) throws -> WeightStrip {
    let lanes = WeightStrip.lanes(for: columns)
    let stride = contrast > 0 ? 2 * lanes : lanes
    let weights = (memory ?? StripMemory()).zeros(count: problem.matrix.columnCount * stride)
    let strip = WeightStrip(columns: columns, weights: weights, lanes: lanes, stride: stride, bias: [])
    if contrast > 0 { FeatureContrast(strength: contrast).writeVariances(of: problem, into: strip) }
    let dual = DualProblem(problem, strip: strip, cost: cost)

    var generator = SeededGenerator(seed: seed, stream: columns.lowerBound)
    let everyRow = Array(problem.matrix.rows.indices)
    var active = everyRow
    var objective: Float = 0
    let earlier = warmStart?.solutions[columns.lowerBound]
    if let warmStart, let earlier {
      dual.restore(earlier, rows: warmStart.rows)
      // The rows that are new have the most to change, so they go first.
      var others = warmStart.otherRows
      generator.shuffle(&others)
      objective = earlier.objective + dual.improve(rows: &others, shrinkingAbove: 0.05)
    }
    // After a warm start the weights move little, so dropped rows seldom come back. But fewer passes have settled
    // the bias, and it takes a lower tolerance to end as near the minimum.
    let passesMade = earlier == nil ? 0 : 7
    let tolerance = earlier == nil ? tolerance : 0.6 * tolerance
    for pass in passesMade + 1...200 {
      try monitor.checkCancellation()
      // Rows that were dropped get another look on passes 2, 4, 8 and so on.
      if pass.nonzeroBitCount == 1 { active = everyRow }
      generator.shuffle(&active)
      let gain = dual.improve(rows: &active, shrinkingAbove: 0.05)
      objective += gain
      if gain <= tolerance * objective { break }
    }
    var result = strip
    result.bias = Array(dual.bias.elements.prefix(columns.count))
    if keepsDuals { result.duals = dual.solution(objective: objective) }
    return result
  }
}

/// The dual variables α of a strip, kept in step with its weights w = v ⊙ Σᵢ αᵢ yᵢ xᵢ.
struct DualProblem {
  private let rows: [SparseMatrix.Row]
  private let strip: WeightStrip
  /// For each row, a lane each of: α; y / (2 · cost · weight), or 0 in an unused lane; and the curvature.
  private let state: MutableBuffer<Float>
  let bias = MutableBuffer<Float>(zeros: 16)

  /// A row's α, a lane each.
  func duals(ofRow row: Int) -> UnsafeMutablePointer<Float> { state.start + 3 * row * strip.lanes }

  init(_ problem: LinearProblem, strip: WeightStrip, cost: Float) {
    rows = problem.matrix.rows
    self.strip = strip
    state = MutableBuffer(zeros: rows.count * 3 * strip.lanes)
    for row in rows.indices {
      let ridges = state.start + (3 * row + 1) * strip.lanes
      ridges.update(
        repeating: -0.5 / (cost * problem.weight(ofRow: row, positiveIn: nil)), count: strip.columns.count)
      problem.forEachColumn(ofRow: row, in: strip.columns) { column in
        ridges[column - strip.columns.lowerBound] =
          0.5 / (cost * problem.weight(ofRow: row, positiveIn: column))
      }
    }
  }

  /// Minimizes exactly over each row's α in turn, and returns the gain in the objective. A row is dropped from
  /// `active` if, in every column, its α is zero and it clears its margin by `slack`.
  func improve(rows active: inout [Int], shrinkingAbove slack: Float) -> Float {
    var count = active.count
    let gain = rows.withUnsafeBufferPointer { rows in
      var problem = glossa_dual_problem(
        rows: rows.baseAddress, weights: strip.weights.start, lanes: strip.lanes, stride: strip.stride,
        state: state.start, bias: bias.start)
      return glossa_improve_duals(&problem, &active, &count, slack)
    }
    active.removeLast(active.count - count)
    return Float(gain)
  }

  func solution(objective: Float) -> DualSolution {
    let lanes = strip.lanes
    let solution = DualSolution(rowCount: rows.count, lanes: lanes, objective: objective)
    for row in rows.indices {
      for lane in 0..<lanes { solution[row, lane] = state[3 * row * lanes + lane] }
    }
    return solution
  }

  /// Gives some rows the α that a fit on them alone found. Every α must be zero until then.
  func restore(_ solution: DualSolution, rows known: [Int]) {
    let lanes = strip.lanes
    let steps = MutableBuffer<Float>(zeros: lanes)
    for (position, row) in known.enumerated() {
      let duals = state.start + 3 * row * lanes
      var total: Float = 0
      for lane in 0..<lanes {
        duals[lane] = solution[position, lane]
        steps[lane] = Float(signOf: duals[lanes + lane], magnitudeOf: duals[lane])
        bias[lane] += steps[lane]
        total += duals[lane]
      }
      if total > 0 { glossa_strip_update(strip.weights.start, lanes, strip.stride, rows[row], steps.start) }
    }
  }
}
