import Glossa

/// For each term, how many texts have it, and how often it occurs in those that trials learn from.
struct BlockTally {
  private(set) var counts: [SIMD2<UInt32>]

  init(termCount: Int) { counts = Array(repeating: .zero, count: termCount) }

  init(counts: [SIMD2<UInt32>]) { self.counts = counts }

  mutating func add(_ block: CountBlock) {
    var isTried = [UInt32](repeating: 0, count: block.rowCount)
    for row in block.trialRows { isTried[row] = 1 }
    counts.withUnsafeMutableBufferPointer { counts in
      for (row, isTried) in zip(block.rows, isTried) {
        for entry in 0..<row.count {
          counts[Int(row.ids[entry])] &+= SIMD2(1, isTried &* UInt32(row.counts[entry]))
        }
      }
    }
    withExtendedLifetime(block) {}
  }

  /// The terms that a model would have that had never seen the held-out texts.
  func trialTerms(minimumCount: Int) -> [Bool] { counts.map { $0.y >= UInt32(clamping: minimumCount) } }

  func scaling(for recipe: TermRecipe, textCount: Int) -> TermScaling {
    TermScaling(
      weighting: recipe.weighting, normalizes: recipe.normalizes,
      frequencies: InverseFrequencies(documentFrequencies: counts.map { $0.x }, textCount: textCount))
  }
}
