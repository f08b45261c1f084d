import CKernels
import Glossa

/// A perceptron's weights for its commonest features, with what gives their mean, as in `AveragedMatrix`.
///
/// A few thousand features make up most of every token's. Their rows are dense from the start, so they are found
/// with no lookup. A perceptron's weights are small whole numbers, so 16 bits hold them, and twice as many stay in
/// the cache.
struct CommonWeights {
  let rowCount: Int
  private let stride: Int
  /// The distance between the rows of `weights`.
  private let width: Int
  private let weights: MutableBuffer<Int16>
  private let stamped: MatrixView

  /// Takes as many of the first `featureCount` features as fit in 2 MB.
  init(featureCount: Int, stride: Int) {
    self.stride = stride
    width = (stride + 15) / 16 * 16
    rowCount = min(featureCount, (1 << 20) / width)
    weights = MutableBuffer(zeros: rowCount * width)
    stamped = MatrixView(rowCount: rowCount, columnCount: stride)
  }

  /// Adds the rows of each token's common features to that token's row of `sums`.
  func addRows(of sample: FeatureSample, to sums: MatrixView) {
    precondition(sums.rowCount == sample.length && sums.stride == stride, "shapes differ")
    glossa_sum_integer_rows(weights.start, sample.common.view, sample.length, sums.start, stride)
  }

  /// The same with the rows' means over the steps so far.
  func addMeanRows(of sample: FeatureSample, step: Int, to sums: MatrixView) {
    addRows(of: sample, to: sums)
    let factors = [Float](repeating: -1 / Float(step), count: sample.common[0..<sample.length].count)
    for token in 0..<sample.length {
      let ids = sample.common[token]
      glossa_sum_rows(stamped.start, stride, ids.baseAddress, factors, ids.count, sums[token].start)
    }
  }

  /// Moves one token's common features towards the right answer and away from a wrong one.
  func update(_ features: UnsafeBufferPointer<UInt32>, right: UInt32, wrong: UInt32, step: Int) {
    let weights = weights.start
    let stamped = stamped.start
    func add(_ amount: Int16, to feature: UInt32, column: UInt32) {
      let place = Int(feature) &* width &+ Int(column)
      let (sum, isTooLarge) = weights[place].addingReportingOverflow(amount)
      guard !isTooLarge else { return }
      weights[place] = sum
      stamped[Int(feature) &* stride &+ Int(column)] += Float(amount) * Float(step)
    }
    for feature in features {
      add(1, to: feature, column: right)
      add(-1, to: feature, column: wrong)
    }
  }

  /// Adds the mean weights to the same rows of `matrix`.
  func addMeans(step: Int, to matrix: GrowingMatrix) {
    for row in 0..<rowCount {
      for column in 0..<stride {
        let mean = Float(weights[row &* width &+ column]) - stamped[row][column] / Float(step)
        if mean != 0 { matrix.add(mean, toRow: UInt32(row), column: UInt32(column)) }
      }
    }
  }
}
