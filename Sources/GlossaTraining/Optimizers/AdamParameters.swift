import CKernels
import Glossa

/// Weights with the running moments of their gradients, for Adam (Kingma and Ba, 2015).
struct AdamParameters {
  let values: MatrixView
  private let firstMoments: MatrixView
  private let secondMoments: MatrixView

  /// Weights that are zero.
  init(rowCount: Int, columnCount: Int) {
    values = MatrixView(rowCount: rowCount, columnCount: columnCount)
    firstMoments = MatrixView(rowCount: rowCount, columnCount: columnCount)
    secondMoments = MatrixView(rowCount: rowCount, columnCount: columnCount)
  }

  /// One row of weights.
  init(copying row: VectorView) {
    self.init(rowCount: 1, columnCount: row.count)
    values[0].assign(row)
  }

  /// Weights that are uniform between `-spread` and `spread`.
  init(rowCount: Int, columnCount: Int, spread: Float, generator: inout SeededGenerator) {
    self.init(rowCount: rowCount, columnCount: columnCount)
    let all = values.elements
    for index in all.indices {
      all[index] = spread * Float(Int32(truncatingIfNeeded: generator.next())) * 0x1p-31
    }
  }

  /// The settings of step `number`, counted from 1.
  static func step(_ number: Int, rate: Float, epsilon: Float) -> glossa_adam_step {
    let first: Float = 0.9
    let second: Float = 0.999
    let correction = (1 - powf(second, Float(number))).squareRoot() / (1 - powf(first, Float(number)))
    return glossa_adam_step(
      rate: rate * correction, first_decay: first, second_decay: second, epsilon: epsilon)
  }

  /// Moves the weights in `range` against `gradient`, which it clears. Threads may update different ranges at once.
  func update(_ range: Range<Int>, gradient: VectorView, by step: glossa_adam_step) {
    NeuralKernels.fastest.descend(
      values.elements.part(range), gradient: gradient, firstMoments: firstMoments.elements.part(range),
      secondMoments: secondMoments.elements.part(range), step: step)
  }

  /// Asks for the memory of a range that will be updated soon.
  func prefetch(_ range: Range<Int>) {
    for index in stride(from: range.lowerBound, to: range.upperBound, by: 16) {
      glossa_prefetch(values.start + index)
      glossa_prefetch(firstMoments.start + index)
      glossa_prefetch(secondMoments.start + index)
    }
  }
}
