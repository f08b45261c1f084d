import Glossa

/// A perceptron's weights, with what gives their mean over all the steps so far.
///
/// If each change Δ is also added to `stamped` as Δ · step, the mean is weights − stamped / steps, and no step
/// has to touch the weights that it leaves alone (Daumé, 2006).
final class AveragedMatrix {
  let weights: GrowingMatrix
  private let stamped: GrowingMatrix
  private(set) var step = 1
  private var pass = 1

  init(rowCount: Int, stride: Int) {
    weights = GrowingMatrix(rowCount: rowCount, stride: stride)
    stamped = GrowingMatrix(rowCount: rowCount, stride: stride)
  }

  /// Ends a step. Those of pass p count p² times, so that the mean soon forgets its poor start.
  func advance() { step += pass * pass }

  func finishPass() { pass += 1 }

  /// Moves one token's features towards the right answer and away from a wrong one.
  func update(_ features: UnsafeBufferPointer<UInt32>, right: UInt32, wrong: UInt32) {
    let stamp = Float(step)
    stamped.prefetch(features)
    for feature in features {
      weights.add(1, toRow: feature, column: right)
      weights.add(-1, toRow: feature, column: wrong)
    }
    for feature in features {
      stamped.add(stamp, toRow: feature, column: right)
      stamped.add(-stamp, toRow: feature, column: wrong)
    }
  }

  /// Sums the mean rows of each token's features in that token's row of `scores`, which must be zero.
  func sumMeanRows(of sample: FeatureSample, in scores: MatrixView) {
    stamped.addRows(of: sample, to: scores)
    BLAS.scale(scores.elements, by: -1 / Float(step))
    weights.addRows(of: sample, to: scores)
  }

  /// Turns `weights` into their mean and returns them. Nothing else may be called afterwards.
  func finish() -> GrowingMatrix {
    weights.add(stamped, times: -1 / Float(step))
    return weights
  }
}
