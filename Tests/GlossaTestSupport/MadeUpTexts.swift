import Glossa

/// Texts of made-up words, a few of them common and most rare, so that no two texts are alike.
package func madeUpTexts(count: Int, length: Int = 12, seed: UInt64) -> [String] {
  var generator = SeededGenerator(seed: seed)
  let syllables = ["ba", "do", "fi", "gu", "ke", "lo", "mi", "nu", "pa", "re", "so", "tu"]
  func word() -> String {
    let size = generator.uniform() < 0.3 ? 1 : 4
    return (0..<size).map { _ in syllables[generator.integer(below: syllables.count)] }.joined()
  }
  return (0..<count).map { _ in (0..<length).map { _ in word() }.joined(separator: " ") }
}
