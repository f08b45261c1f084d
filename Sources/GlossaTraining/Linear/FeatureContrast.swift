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
      for id in ids { weights[Int(id) &* stride &+ lanes] += 1 }
      problem.forEachColumn(ofRow: index, in: strip.columns) { column in
        let lane = column - strip.columns.lowerBound
        for id in ids { weights[Int(id) &* stride &+ lane] += 1 }
        entryCounts[lane] += Float(row.count)
      }
    }
    return entryCounts
  }

  /// Turns the counts into variances.
  func writeVariances(into strip: WeightStrip, entryCounts: [Float], entryCount: Float) {
    let lanes = strip.lanes
    let stride = strip.stride
    let weights = strip.weights.start
    let featureCount = strip.weights.count / stride
    let sides = entryCounts.map { Sides(positiveShare: ($0 + 1) / (entryCount + 2)) }
    let sums = MutableBuffer<Double>(zeros: lanes)
    sides.withUnsafeBufferPointer { sides in
      for feature in 0..<featureCount {
        let counts = weights + feature * stride
        let total = weights[feature * stride + lanes]
        for lane in 0..<lanes {
          let ratio = sides[lane].logRatio(positives: counts[lane], negatives: total - counts[lane])
          counts[lane] = 0
          counts[lanes &+ lane] = ratio * ratio
          sums[lane] += Double(total * ratio * ratio)
        }
      }
    }
    let factors = sums.elements.map { $0 > 0 ? strength * entryCount / Float($0) : 0 }
    factors.withUnsafeBufferPointer { factors in
      for feature in 0..<featureCount {
        let variances = weights + feature * stride + lanes
        for lane in 0..<lanes { variances[lane] = 1 - strength + factors[lane] * variances[lane] }
      }
    }
  }

  /// Each side is smoothed in proportion to its size, so that a feature with no counts has r = 0.
  private struct Sides {
    let positiveFactor: Float
    let negativeFactor: Float

    init(positiveShare: Float) {
      positiveFactor = 0.5 / positiveShare
      negativeFactor = 0.5 / max(1e-6, 1 - positiveShare)
    }

    /// The logarithm is read off the float's bits with a quadratic correction, to within 0.006.
    @inline(__always)
    func logRatio(positives: Float, negatives: Float) -> Float {
      let bits = Int32(
        bitPattern: ((1 + positives * positiveFactor) / (1 + negatives * negativeFactor)).bitPattern)
      let fraction = Float(bits & 0x7F_FFFF) * 0x1p-23
      return (Float(bits &>> 23 &- 127) + fraction + 0.3466 * fraction * (1 - fraction)) * 0.693_147
    }
  }
}
