import Glossa

/// Leaves values out at random, and scales the rest up so that sums stay the same on average.
struct Dropout {
  /// What a value that is kept is multiplied by.
  let scale: Float
  private let threshold: UInt64
  private var generator: SeededGenerator

  /// Keeps everything.
  static var none: Dropout { Dropout(rate: 0, generator: SeededGenerator(seed: 0)) }

  init(rate: Double, generator: SeededGenerator) {
    scale = Float(1 / (1 - rate))
    threshold = UInt64(rate * 0x1p64)
    self.generator = generator
  }

  mutating func keeps() -> Bool { generator.next() >= threshold }
}
