/// Random numbers that are the same on every system and in every version: SplitMix64 (Steele et al., 2014).
///
/// The standard library's `shuffle(using:)` and `random(in:using:)` may change with Swift, so this has its own.
@usableFromInline
package struct SeededGenerator: RandomNumberGenerator, Sendable {
  @usableFromInline var state: UInt64

  /// Generators of one seed and different streams are independent.
  package init(seed: UInt64, stream: Int = 0) {
    state = seed
    state = next() ^ (UInt64(truncatingIfNeeded: stream) &* 0xD134_2543_DE82_EF95)
  }

  @inlinable
  package mutating func next() -> UInt64 {
    state &+= 0x9E37_79B9_7F4A_7C15
    var bits = (state ^ (state >> 30)) &* 0xBF58_476D_1CE4_E5B9
    bits = (bits ^ (bits >> 27)) &* 0x94D0_49BB_1331_11EB
    return bits ^ (bits >> 31)
  }

  /// One of `0..<bound`.
  @inlinable
  package mutating func integer(below bound: Int) -> Int {
    Int(truncatingIfNeeded: next().multipliedFullWidth(by: UInt64(truncatingIfNeeded: bound)).high)
  }

  /// A number in `0..<1`.
  @inlinable
  package mutating func uniform() -> Double { Double(next() >> 11) * 0x1p-53 }

  /// A number from the standard normal distribution (Box and Muller).
  package mutating func normal() -> Double {
    (-2 * log(1 - uniform())).squareRoot() * cos(2 * .pi * uniform())
  }

  /// An index of `weights`, each as often as its weight says. If none is positive, it is 0.
  package mutating func index(weightedBy weights: [Float]) -> Int {
    var rest = Float(uniform()) * weights.reduce(0, +)
    var chosen = 0
    for index in weights.indices where weights[index] > 0 && rest >= 0 {
      chosen = index
      rest -= weights[index]
    }
    return chosen
  }

  @inlinable
  package mutating func shuffle<Element>(_ elements: inout [Element]) {
    for last in elements.indices.dropFirst().reversed() { elements.swapAt(last, integer(below: last + 1)) }
  }
}
