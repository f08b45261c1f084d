extension WordTagger {
  /// Is shown a sentence's best path while its lattice is at hand. A sentence of marks that are all passed over
  /// has an empty path, and no lattice.
  typealias PathVisitor = (
    _ sentence: Int, SentenceReading, _ path: UnsafeBufferPointer<UInt32>, ScoringWorkspace
  ) -> Void

  /// The score of a state whose label a text may not have. No evidence outweighs it.
  static let barredScore: Float = -1e6

  /// Finds the best path of each sentence of some texts, among the labels that its text allows.
  func decode(_ texts: [SegmentedText], vectors: StoredArray<Float>? = nil, _ body: PathVisitor) {
    var barredStates: [Int: [Int]] = [:]
    var sentences: [[String]] = []
    for text in texts {
      let barred = text.allowedLabels.map(states.barred(allowing:))
      for sentence in text.tokensBySentence {
        barredStates[sentences.count] = barred
        sentences.append(sentence)
      }
    }
    decode(sentences, vectors: vectors, barredStates: barredStates, body)
  }

  /// Finds the best path of each sentence that has tokens.
  func decode(
    _ sentences: [[String]], vectors: StoredArray<Float>? = nil, barredStates: [Int: [Int]] = [:],
    _ body: PathVisitor
  ) {
    // Vectors that are at hand are those of the tokens as they are.
    let orthography = vectors == nil ? orthography : nil
    let readings = sentences.map { orthography?.reading(of: $0) ?? SentenceReading($0) }
    var contextScores = context?.scores(for: readings.map(\.tokens), vectors: vectors)
    scorer.withWorkspace { workspace in
      let lattice = workspace.lattice
      for (sentence, reading) in readings.enumerated() where reading.length > 0 {
        let tokens = reading.tokens
        guard !tokens.isEmpty else {
          body(sentence, reading, UnsafeBufferPointer(start: nil, count: 0), workspace)
          continue
        }
        workspace.read(tokens)
        workspace.score(tokens.indices)
        if let scores = contextScores {
          BLAS.add(scores.rows(0..<tokens.count).elements, to: lattice.scores.elements)
          contextScores = scores.rows(tokens.count..<scores.rowCount)
        }
        for state in barredStates[sentence] ?? [] {
          for token in tokens.indices { lattice.scores(at: token)[state] = Self.barredScore }
        }
        body(sentence, reading, lattice.bestPath(factors.transitions), workspace)
      }
    }
  }
}
