import CKernels
import Glossa

/// Weights with the running moments of their gradients, for Adam (Kingma and Ba, 2015).
struct AdamParameters {
  let values: MutableBuffer<Float>
  private let firstMoments: MutableBuffer<Float>
  private let secondMoments: MutableBuffer<Float>

  /// Weights that are uniform between `-spread` and `spread`.
  init(count: Int, spread: Float, generator: inout SeededGenerator) {
    values = MutableBuffer(uninitializedCount: count)
    firstMoments = MutableBuffer(zeros: count)
    secondMoments = MutableBuffer(zeros: count)
    for index in 0..<count {
      values[index] = spread * Float(Int32(truncatingIfNeeded: generator.next())) * 0x1p-31
    }
  }

  /// The settings of step `number`, counted from 1.
  ///
  /// With the usual tiny epsilon, a feature seen once would move as far as a common one, and be overfitted.
  static func step(_ number: Int, rate: Float) -> glossa_adam_step {
    let (first, second): (Float, Float) = (0.9, 0.999)
    let correction = (1 - powf(second, Float(number))).squareRoot() / (1 - powf(first, Float(number)))
    return glossa_adam_step(
      rate: rate * correction, first_decay: first, second_decay: second, epsilon: 1e-4)
  }

  /// Moves the weights in `range` against `gradient`, which it clears. Threads may update different ranges at once.
  func update(_ range: Range<Int>, gradient: UnsafeMutablePointer<Float>, by step: glossa_adam_step) {
    let offset = range.lowerBound
    NeuralKernels.fastest.table.adam(
      values.start + offset, gradient, firstMoments.start + offset, secondMoments.start + offset, range.count,
      step)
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
