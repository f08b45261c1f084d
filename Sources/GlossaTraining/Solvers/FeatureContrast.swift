import CKernels
import Glossa

/// Prior variances that let a feature's weight grow with how well the feature alone tells a column from the rest.
///
/// With p and q the numbers of positive and of negative rows that have a feature, smoothed and as shares of
/// their totals, r = ln(p / q) is naive Bayes's log-count ratio (Wang and Manning, 2012). The variance is
/// 1 - strength + strength · r² / mean(r²), where the mean is over the features of all rows.
struct FeatureContrast {
  let strength: Float

  /// Writes the variances after each feature's weights, which must be zero and are left so.
  func writeVariances(of problem: LinearProblem, into strip: WeightStrip) {
    let (featureCount, stride) = (problem.matrix.columnCount, strip.stride)
    let totals = MutableBuffer<Float>(zeros: featureCount)
    var positiveEntries = [Float](repeating: 0, count: strip.lanes)
    for (index, row) in problem.matrix.rows.enumerated() {
      let ids = UnsafeBufferPointer(start: row.ids, count: row.count)
      for id in ids { totals[Int(id)] += 1 }
      for column in problem.columns(ofRow: index) where strip.columns.contains(column) {
        let counts = strip.weights.start + (column - strip.columns.lowerBound)
        for id in ids { counts[Int(id) &* stride] += 1 }
        positiveEntries[column - strip.columns.lowerBound] += Float(row.count)
      }
    }
    let entryCount = Float(problem.matrix.entryCount)
    for lane in 0..<strip.columns.count {
      let (counts, variances) = (strip.weights.start + lane, strip.weights.start + strip.lanes + lane)
      // Each side is smoothed in proportion to its size, so that a feature with no counts has r = 0.
      let share = (positiveEntries[lane] + 1) / (entryCount + 2)
      let (positiveBase, negativeBase) = (2 * SMOOTH * share, 2 * SMOOTH * (1 - share))
      var sum = 0.0
      for feature in 0..<featureCount where totals[feature] > 0 {
        let positives = counts[feature * stride]
        let ratio = logf((1 + positives / positiveBase) / (1 + (totals[feature] - positives) / negativeBase))
        (counts[feature * stride], variances[feature * stride]) = (
          0, POWER == 2 ? ratio * ratio : powf(ratio.magnitude, POWER)
        )
        sum += Double(totals[feature] * variances[feature * stride])
      }
      let factor = sum > 0 ? strength * entryCount / Float(sum) : 0
      for feature in 0..<featureCount {
        variances[feature * stride] = 1 - strength + factor * variances[feature * stride]
      }
    }
  }
}
let SMOOTH = Float(ProcessInfo.processInfo.environment["SMOOTH"] ?? "") ?? 1
let POWER = Float(ProcessInfo.processInfo.environment["POWER"] ?? "") ?? 2
