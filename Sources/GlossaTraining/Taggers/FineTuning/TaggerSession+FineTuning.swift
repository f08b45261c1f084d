import Glossa

extension TaggerSession {
  /// The training sentences as examples for an encoder, in which each word is labelled with its state.
  ///
  /// - Parameter recipe: The CRF's, whose costs keep the tuned layers from being too shy of spans as well.
  func fineTuningProblem(for encoder: TunableEncoder, recipe: TaggerRecipe) -> FineTuningProblem {
    let sentences = data.parts[data.parts.count - 1].training
    let examples = Parallel.map(sentences.count) { self.examples(of: sentences[$0], for: encoder.embedder) }
    let count = problem.tags.states.count
    let head = DenseLayer(
      weights: [Float](repeating: 0, count: encoder.network.width * count),
      bias: [Float](repeating: 0, count: count), precision: .float32)
    let costs = problem.costs(for: recipe)
    let loss = CrossEntropy(
      labelWeights: [Float](repeating: 1, count: count), costs: (0..<count).map { costs[$0] })
    return FineTuningProblem(
      network: encoder.network, examples: examples.flatMap { $0 }, head: head, scalesToUnitLength: false,
      loss: loss)
  }

  /// A sentence, cut between words wherever the encoder's window is full.
  private func examples(of sentence: Int, for embedder: ContextualEmbedder) -> [FineTuningProblem.Example] {
    let spelling = embedder.tokenizer.spelling(of: data.corpus[sentence].tokens)
    let states = problem.tags.path(over: problem.features.tokens(of: sentence))
    let starts = offsets(ofLengths: spelling.pieceCounts)
    var examples: [FineTuningProblem.Example] = []
    var first = 0
    while first < states.count {
      // A word that alone is longer than the window loses its end.
      let limit = starts[first] + embedder.capacity
      let words = first..<max(first + 1, starts.indices.partitionPoint { starts[$0] > limit } - 1)
      let pieces = spelling.pieces[starts[first]..<min(limit, starts[words.upperBound])]
      let known = words.filter { states[$0] != TagEncoding.unknown }
      let shift = 1 - starts[first]
      let runs = known.map { shift + starts[$0]..<shift + min(limit, starts[$0 + 1]) }
      first = words.upperBound
      guard !known.isEmpty else { continue }
      examples.append(
        .init(
          source: sentence, pieces: embedder.tokenizer.addingSpecialTokens(to: pieces),
          runs: embedder.readsFirstPieces ? runs.map { $0.prefix(1) } : runs,
          targets: known.map { [Int(states[$0])] }))
    }
    return examples
  }
}
