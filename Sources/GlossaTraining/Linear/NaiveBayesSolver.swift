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
    var strip = side(of: problem, columns: columns, isPositive: true)
    guard problem.isMultiLabel || problem.columnCount == 1 else { return strip }
    let rest = side(of: problem, columns: columns, isPositive: false)
    strip.weights.add(rest.weights, times: -1)
    strip.bias = zip(strip.bias, rest.bias).map(-)
    strip.shared = zip(strip.shared ?? [], rest.shared ?? []).map(-)
    return strip
  }

  private func side(of problem: LinearProblem, columns: Range<Int>, isPositive: Bool) -> WeightStrip {
    let lanes = columns.count
    let sums = MutableBuffer<Float>(zeros: problem.matrix.columnCount * lanes)
    var totals = [Double](
      repeating: Double(smoothing) * Double(problem.matrix.knownColumnCount), count: lanes)
    var priors = [Float](repeating: 1, count: lanes)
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
    for index in 0..<sums.count where sums[index] > 0 { sums[index] = log1pf(sums[index] / smoothing) }
    return WeightStrip(
      columns: columns, weights: sums, lanes: lanes, stride: lanes,
      bias: priors.map { logf($0 / Float(problem.matrix.rows.count)) },
      shared: totals.map { Float(log(Double(smoothing) / $0)) })
  }
}
