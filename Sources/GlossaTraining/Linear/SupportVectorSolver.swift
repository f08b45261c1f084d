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

  func fit(_ problem: LinearProblem, columns: Range<Int>, monitor: ProgressMonitor) throws -> WeightStrip {
    let lanes = WeightStrip.lanes(for: columns)
    let stride = contrast > 0 ? 2 * lanes : lanes
    let strip = WeightStrip(
      columns: columns, weights: MutableBuffer(zeros: problem.matrix.columnCount * stride), lanes: lanes,
      stride: stride, bias: [])
    if contrast > 0 { FeatureContrast(strength: contrast).writeVariances(of: problem, into: strip) }
    let dual = DualProblem(problem, strip: strip, cost: cost)

    var generator = SeededGenerator(seed: seed, stream: columns.lowerBound)
    let everyRow = Array(problem.matrix.rows.indices)
    var active = everyRow
    var objective: Float = 0
    for pass in 1...200 {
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
    let lanes = strip.lanes
    let stride = strip.stride
    let weights = strip.weights.start
    let bias = bias.start
    let scratch = MutableBuffer<Float>(zeros: 32)
    let scores = scratch.start
    let steps = scratch.start + 16
    let used = strip.columns.count
    var keptCount = 0
    var gain = 0.0
    for position in active.indices {
      let index = active[position]
      if position + 2 < active.count { prefetch(row: active[position + 2]) }
      let row = rows[index]
      let duals = state.start + 3 * index * lanes
      let ridges = duals + lanes
      let curvatures = duals + 2 * lanes
      glossa_strip_scores(weights, lanes, stride, row, scores)
      if curvatures[0] == 0 { findCurvatures(of: row, ridges: ridges, into: curvatures) }

      var rowGain = Float.zero
      var leastSlope = Float.infinity
      for lane in 0..<used {
        // With the ridge d: slope = y (w · x + b) - 1 + d α, and α' = max(0, α - slope / curvature).
        let sign = Float(signOf: ridges[lane], magnitudeOf: 1)
        let slope = sign * (scores[lane] + bias[lane] + ridges[lane] * duals[lane]) - 1
        let wanted = -slope / curvatures[lane]
        let change = wanted > -duals[lane] ? wanted : -duals[lane]
        duals[lane] += change
        steps[lane] = sign * change
        bias[lane] += sign * change
        rowGain -= change * (slope + 0.5 * change * curvatures[lane])
        let clearance = duals[lane] > 0 ? 0 : slope
        leastSlope = clearance < leastSlope ? clearance : leastSlope
      }
      if rowGain != 0 { glossa_strip_update(weights, lanes, stride, row, steps) }
      gain += Double(rowGain)
      active[keptCount] = index
      keptCount += leastSlope > slack ? 0 : 1
    }
    active.removeLast(active.count - keptCount)
    return Float(gain)
  }

  /// Σⱼ vⱼ xⱼ², plus 1 for the bias, plus the ridge.
  private func findCurvatures(
    of row: SparseMatrix.Row, ridges: UnsafePointer<Float>, into curvatures: UnsafeMutablePointer<Float>
  ) {
    if strip.stride > strip.lanes {
      glossa_strip_squares(strip.weights.start + strip.lanes, strip.lanes, strip.stride, row, curvatures)
    } else {
      curvatures.update(repeating: row.squaredLength, count: strip.lanes)
    }
    for lane in 0..<strip.lanes { curvatures[lane] += 1 + ridges[lane].magnitude }
  }

  /// Rows come in random order, which no hardware prefetcher can follow.
  private func prefetch(row index: Int) {
    let row = rows[index]
    let state = state.start
    for line in 0..<3 { glossa_prefetch(state + (3 * index + line) * strip.lanes) }
    for line in 0..<(min(row.count, 128) + 15) / 16 {
      glossa_prefetch(row.ids + 16 * line)
      glossa_prefetch(row.values + 16 * line)
    }
  }
}
