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
    let entryCounts = count(problem, into: strip)
    writeVariances(into: strip, entryCounts: entryCounts, entryCount: Float(problem.matrix.entryCount))
  }

  /// Adds the rows to the counts that stand in `strip` for now, and returns each lane's positive entries.
  func count(_ problem: LinearProblem, into strip: WeightStrip) -> [Float] {
    let lanes = strip.lanes
    let stride = strip.stride
    let weights = strip.weights.start
    // For now a feature's weights count its positive rows, and its first variance counts all its rows.
    var entryCounts = [Float](repeating: 0, count: lanes)
    for (index, row) in problem.matrix.rows.enumerated() {
      let ids = UnsafeBufferPointer(start: row.ids, count: row.count)
      var isCounted = false
      problem.forEachColumn(ofRow: index, in: strip.columns) { column in
        let lane = column - strip.columns.lowerBound
        // The row itself is counted along with its first label, which saves most rows a pass.
        let rows: Float = isCounted ? 0 : 1
        for id in ids {
          let counts = weights + Int(id) &* stride
          counts[lane] += 1
          counts[lanes] += rows
        }
        entryCounts[lane] += Float(row.count)
        isCounted = true
      }
      if !isCounted { for id in ids { weights[Int(id) &* stride &+ lanes] += 1 } }
    }
    return entryCounts
  }

  /// Turns the counts into variances.
  func writeVariances(into strip: WeightStrip, entryCounts: [Float], entryCount: Float) {
    glossa_contrast_variances(
      strip.weights.start, strip.weights.count / strip.stride, strip.lanes,
      entryCounts.map { ($0 + 1) / (entryCount + 2) }, entryCount,
      strength)
  }
}
