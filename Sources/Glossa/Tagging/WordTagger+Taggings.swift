/// A sentence's tags, with their probability.
package struct Tagging: Sendable, Equatable {
  package var tags: [String]
  package var weight: Float
}

extension WordTagger {
  /// For each sentence, a sample that stands for the probabilities of its taggings: the best one, and then the
  /// others among `drawCount` that are drawn at random. The weights sum to 1. It runs on the calling thread.
  package func taggings(for sentences: [[String]], drawCount: Int, using generator: inout SeededGenerator)
    -> [[Tagging]]
  {
    let share = 1 / Float(1 + drawCount)
    var samples = [[Tagging]](repeating: [], count: sentences.count)
    decode(sentences) { sentence, reading, best, workspace in
      var sample = [Tagging(tags: tags(along: best, of: reading), weight: best.isEmpty ? 1 : share)]
      if !best.isEmpty { workspace.lattice.findMarginals(factors) }
      for _ in 0..<drawCount where !best.isEmpty {
        let path = workspace.lattice.randomPath(factors, using: &generator)
        let drawn = path.withUnsafeBufferPointer { tags(along: $0, of: reading) }
        if let known = sample.firstIndex(where: { $0.tags == drawn }) {
          sample[known].weight += share
        } else {
          sample.append(Tagging(tags: drawn, weight: share))
        }
      }
      samples[sentence] = sample
    }
    return samples
  }
}
