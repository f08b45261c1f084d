import Glossa

/// Rows of random factors that leave components out, and scale the rest up.
///
/// They are overlapping stretches of one table, so a mask costs one random number however wide it is.
struct DropoutMasks {
  private static let count = 4096

  private let factors: StoredArray<Float>
  private let width: Int

  init(rate: Double, width: Int, generator: inout SeededGenerator) {
    let kept = Float(1 / (1 - rate))
    factors = StoredArray((0..<Self.count + width).map { _ in generator.uniform() < rate ? 0 : kept })
    self.width = width
  }

  /// The number of a random mask.
  func draw(using generator: inout SeededGenerator) -> Int { generator.integer(below: Self.count) }

  subscript(number: Int) -> VectorView { factors.vector.part(number..<number + width) }
}
