import Glossa

/// Multinomial naive Bayes: a label's score is ln P(label) + Σⱼ xⱼ ln P(feature j | label), where
///
///     P(feature j | label) = (smoothing + Nⱼ) / (smoothing · features + Σ N)
///
/// and Nⱼ sums feature j over the label's rows. The weights hold ln(1 + Nⱼ / smoothing), which is mostly zero,
/// and the rest is shared by all features. Where a column is a label against the rest, its weights are the
/// differences of the two sides'.
struct NaiveBayesSolver: LinearSolver {
  var smoothing: Float

  func fit(_ problem: LinearProblem, columns: Range<Int>, monitor: ProgressMonitor) throws -> WeightStrip {
    try monitor.checkCancellation()
    var sides = Side.all(
      for: columns, featureCount: problem.matrix.columnCount,
      isAgainstRest: problem.isMultiLabel || problem.columnCount == 1)
    for index in sides.indices { sides[index].add(problem) }
    return strip(from: sides, knownFeatureCount: problem.matrix.knownColumnCount)
  }

  /// The weights, which take the place of the sides' sums.
  func strip(from sides: [Side], knownFeatureCount: Int) -> WeightStrip {
    var strip = sides[0].strip(smoothing: smoothing, knownFeatureCount: knownFeatureCount)
    guard sides.count > 1 else { return strip }
    let rest = sides[1].strip(smoothing: smoothing, knownFeatureCount: knownFeatureCount)
    strip.weights.add(rest.weights, times: -1)
    strip.bias = zip(strip.bias, rest.bias).map(-)
    strip.shared = zip(strip.shared ?? [], rest.shared ?? []).map(-)
    return strip
  }

  /// The sums over the positive rows of some columns, or over the others.
  struct Side {
    private let columns: Range<Int>
    private let isPositive: Bool
    private let sums: MutableBuffer<Float>
    private var totals: [Double]
    private var priors: [Float]
    private var rowCount = 0

    static func all(for columns: Range<Int>, featureCount: Int, isAgainstRest: Bool) -> [Side] {
      (isAgainstRest ? [true, false] : [true]).map {
        Side(
          columns: columns, isPositive: $0, sums: MutableBuffer(zeros: featureCount * columns.count),
          totals: columns.map { _ in 0 }, priors: columns.map { _ in 1 })
      }
    }

    mutating func add(_ problem: LinearProblem) {
      let lanes = columns.count
      let sums = sums
      for (index, row) in problem.matrix.rows.enumerated() {
        let positives = problem.columns(ofRow: index)
        for column in isPositive
          ? positives.filter(columns.contains) : columns.filter({ !positives.contains($0) })
        {
          let lane = column - columns.lowerBound
          for entry in 0..<row.count { sums[Int(row.ids[entry]) * lanes + lane] += row.values[entry] }
          totals[lane] += Double(row.total)
          priors[lane] += problem.weight(ofRow: index, positiveIn: isPositive ? column : nil)
        }
      }
      rowCount += problem.matrix.rows.count
    }

    fileprivate func strip(smoothing: Float, knownFeatureCount: Int) -> WeightStrip {
      for index in 0..<sums.count where sums[index] > 0 { sums[index] = log1pf(sums[index] / smoothing) }
      let smoothed = Double(smoothing) * Double(knownFeatureCount)
      return WeightStrip(
        columns: columns, weights: sums, lanes: columns.count, stride: columns.count,
        bias: priors.map { logf($0 / Float(rowCount)) },
        shared: totals.map { Float(log(Double(smoothing) / (smoothed + $0))) })
    }
  }
}
