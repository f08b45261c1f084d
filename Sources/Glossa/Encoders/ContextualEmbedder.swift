/// Vectors from a BERT-family network, which reads each word in its context.
package struct ContextualEmbedder: Embedder {
  /// How the states of a window's pieces become one vector.
  package enum Pooling: String, Codable, Sendable {
    case mean, maximum
    /// The state of the special token that starts the window.
    case first
  }

  private struct Settings: Codable {
    var pooling: Pooling
    var unitLength: Bool
  }

  /// Enough rows to repay reading the weights, and few enough to stay in the processor's cache.
  private static let batchRows = 256

  package private(set) var tokenizer: any SubwordTokenizer
  package var network: Transformer
  /// Whether a word's vector is its first piece's, as taggers from elsewhere expect, rather than its pieces' mean.
  package var readsFirstPieces = false
  private let settings: Settings

  /// The parts are checked when the embedder is loaded from its `component`.
  package init(tokenizer: any SubwordTokenizer, network: Transformer, pooling: Pooling, unitLength: Bool) {
    self.tokenizer = tokenizer
    self.network = network
    settings = Settings(pooling: pooling, unitLength: unitLength)
  }

  package var dimension: Int { network.stateWidth }
  package var layerCount: Int { network.layers.count }

  /// How many pieces fit between a window's two special tokens.
  package var capacity: Int { network.maximumLength - 2 }

  package func keepingLayers(_ count: Int) -> ContextualEmbedder {
    // A branch stands beside the top layers, so they stay.
    guard network.branch.isEmpty else { return self }
    var embedder = self
    embedder.network.layers = Array(network.layers.prefix(max(0, count)))
    return embedder
  }

  package var inventory: any PieceInventory { tokenizer }

  package func quantized() -> ContextualEmbedder {
    var embedder = self
    embedder.network = network.quantized()
    return embedder
  }

  package func keepingPieces(_ ids: [Int]) -> ContextualEmbedder? {
    guard let kept = tokenizer.keeping(ids) else { return nil }
    var embedder = self
    embedder.tokenizer = kept
    embedder.network.pieces = network.pieces.quantized(rows: ids)
    return embedder
  }

  package func coverage(of texts: [String]) -> WordCoverage { tokenizer.coverage(of: texts) }

  package func knownPieceCount(in text: String) -> Int { tokenizer.knownPieceCount(in: text) }

  package func embed(texts: [String], into rows: MatrixView, report: EmbeddingReport)
    rethrows
  {
    let sequences = Parallel.mapBlocks(of: texts.count, size: 256) { texts[$0].map(tokenizer.pieces(of:)) }
      .flatMap { $0 }
    try run(sequences, layers: [layerCount], margin: 0, report: report) { window, _, states in
      let length = sequences[window.sequence].count
      let share = length == 0 ? 1 : Float(window.core.count) / Float(length)
      let vector = rows[window.sequence]
      let plain = 0..<network.width
      settings.pooling.add(states.columns(plain), times: share, to: vector.part(plain))
      // A branch was tuned for the mean of its states. Its half and the other each get length 1.
      let tuned = network.width..<dimension
      if !tuned.isEmpty { Pooling.mean.add(states.columns(tuned), times: share, to: vector.part(tuned)) }
      guard window.core.upperBound == length, settings.unitLength || !tuned.isEmpty else { return }
      vector.part(plain).scaleToUnitLength()
      vector.part(tuned).scaleToUnitLength()
    }
  }

  package func embed(
    words sentences: [[String]], layers: [Int], into rows: MatrixView,
    report: EmbeddingReport
  ) rethrows {
    let spellings = Parallel.map(sentences.count) { tokenizer.spelling(of: sentences[$0]) }
    let firstRows = offsets(ofLengths: sentences.lazy.map(\.count))
    try run(spellings.map(\.pieces), layers: layers, margin: capacity / 8, report: report) {
      window, slot, states in
      let spelling = spellings[window.sequence]
      for piece in window.core {
        let word = spelling.owners[piece]
        let vector = rows[firstRows[window.sequence] + word].part(slot * dimension..<(slot + 1) * dimension)
        let state = states[1 + piece - window.context.lowerBound]
        if !readsFirstPieces {
          vector.add(state, times: 1 / Float(spelling.pieceCounts[word]))
        } else if piece == 0 || spelling.owners[piece - 1] != word {
          vector.assign(state)
        }
      }
    }
  }

  /// Shows `visit` the states of every window after each of `layers`, with that layer's place in the list.
  ///
  /// The states include the two special tokens. One thread visits all the windows of a sequence, in order.
  private func run(
    _ sequences: [[UInt32]], layers: [Int], margin: Int, report: EmbeddingReport,
    visit: (PieceWindow, _ slot: Int, _ states: MatrixView) -> Void
  ) rethrows {
    let jobs = PieceWindow.groups(ofRowCounts: sequences.map { $0.count + 2 }, size: Self.batchRows)
    let total = sequences.reduce(0) { $0 + $1.count }
    let completed = Locked(0)
    try Parallel.forEach(jobs.count, scratch: Transformer.Workspace.init) { job, workspace in
      let windows = jobs[job].flatMap {
        PieceWindow.covering(sequence: $0, length: sequences[$0].count, capacity: capacity, margin: margin)
      }
      for group in PieceWindow.groups(ofRowCounts: windows.map { $0.context.count + 2 }, size: Self.batchRows)
      {
        let batch = windows[group].map {
          tokenizer.addingSpecialTokens(to: sequences[$0.sequence][$0.context])
        }
        let firstRows = offsets(ofLengths: batch.lazy.map(\.count))
        network.run(batch, depth: layers.max() ?? 0, in: &workspace) { depth, states in
          for slot in layers.indices where layers[slot] == depth {
            for (window, row) in zip(windows[group], firstRows) {
              visit(window, slot, states.rows(row..<row + window.context.count + 2))
            }
          }
        }
        try completed.withLock { completed in
          completed += windows[group].reduce(0) { $0 + $1.core.count }
          try report(completed, total)
        }
      }
    }
  }

  private static func kind(readingFirstPieces: Bool) -> String {
    readingFirstPieces ? "first_piece_embedder" : "contextual_embedder"
  }

  package init(component: ModelComponent) throws {
    readsFirstPieces = component.kind == Self.kind(readingFirstPieces: true)
    settings = try component.settings(ofKind: Self.kind(readingFirstPieces: readsFirstPieces))
    tokenizer = try subwordTokenizer(from: component.child(named: "tokenizer"))
    network = try component.child("network")
    try component.require(tokenizer.pieceCount <= network.pieceCount, "it has more word pieces than vectors")
    try component.require(capacity > 0, "its windows have no room for text")
  }

  package var component: ModelComponent {
    ModelComponent(
      kind: Self.kind(readingFirstPieces: readsFirstPieces), settings: settings,
      children: ["tokenizer": tokenizer.component, "network": network.component])
  }
}

extension ContextualEmbedder.Pooling {
  fileprivate func add(_ states: MatrixView, times share: Float, to vector: VectorView) {
    let rows = 0..<states.rowCount
    switch self {
    case .first:
      vector.add(states[0], times: share)
    case .mean:
      for row in rows { vector.add(states[row], times: share / Float(rows.count)) }
    case .maximum:
      for index in vector.indices {
        vector[index] += share * rows.reduce(-Float.infinity) { max($0, states[$1][index]) }
      }
    }
  }
}
