/// The network of a BERT-family encoder: from the ids of word pieces to a state for each.
///
/// The sequences of a batch lie end to end. Only attention needs to know where one ends, so nothing is padded.
package struct Transformer: Sendable {
  /// The longest sequence that is run at once, whatever a model allows: attention's memory is its square.
  package static let longestSequence = 512

  package var pieces: WeightMatrix
  package let positions: WeightMatrix
  package let normalization: LayerNormalization
  package let headCount: Int
  /// MPNet's addition to attention scores: a row for each head, with one for each distance that a sequence
  /// can hold, from the most negative up.
  package let relativePositionBias: MatrixView?
  package var layers: [TransformerLayer]
  /// Fine-tuned copies of the top layers, if any. They run beside those, from the same states below.
  package var branch: [TransformerLayer] = []
  /// Whether the layers that the branch copies were given up, so that it starts from the last of `layers`.
  package var isBranchStacked = false

  package init(
    pieces: WeightMatrix, positions: WeightMatrix, normalization: LayerNormalization, headCount: Int,
    relativePositionBias: [Float]?, layers: [TransformerLayer]
  ) {
    self.pieces = pieces
    self.positions = positions
    self.normalization = normalization
    self.headCount = headCount
    self.relativePositionBias = relativePositionBias.map {
      MatrixView($0, columnCount: 2 * positions.rowCount - 1)
    }
    self.layers = layers
  }

  package var width: Int { pieces.columnCount }
  /// How many numbers a state has: with a branch, those of the pretrained layers and then those of the branch.
  package var stateWidth: Int { branch.isEmpty ? width : 2 * width }
  package var pieceCount: Int { pieces.rowCount }
  package var maximumLength: Int { positions.rowCount }

  package var isQuantized: Bool { pieces.precision == .int8 }

  /// This network with 8 bits for each weight of its layers and of its table of pieces.
  package func quantized() -> Transformer {
    var network = self
    network.pieces = pieces.quantized()
    network.layers = Parallel.map(layers.count) { layers[$0].quantized() }
    network.branch = Parallel.map(branch.count) { branch[$0].quantized() }
    return network
  }

  /// One thread's memory.
  package struct Workspace {
    var kernels = NeuralKernels.fastest
    fileprivate var states = ScratchBuffer()
    fileprivate var branch = ScratchBuffer()
    fileprivate var pairs = ScratchBuffer()
    fileprivate var narrow = ScratchBuffer()
    fileprivate var wide = ScratchBuffer()
    fileprivate var kernel = ScratchBuffer()

    package init() {}
  }

  /// Runs a batch through the first `depth` layers, and shows `visit` the states after each: a row a piece.
  ///
  /// Every id must be below `pieceCount`, and no sequence longer than `maximumLength`.
  package func run(
    _ batch: [[UInt32]], depth: Int, in workspace: inout Workspace,
    visit: (_ layersDone: Int, _ states: MatrixView) -> Void
  ) {
    let starts = offsets(ofLengths: batch.lazy.map(\.count))
    let states = workspace.states.matrix(rowCount: starts[batch.count], columnCount: width)
    let places = workspace.narrow.matrix(rowCount: states.rowCount, columnCount: width)
    states.elements.fill(with: 0)
    places.elements.fill(with: 0)
    for (sequence, start) in zip(batch, starts) {
      for (position, id) in sequence.enumerated() {
        pieces.addRow(Int(id), to: states[start + position])
        positions.addRow(position, to: places[start + position])
      }
    }
    normalization.apply(to: states, adding: places, kernels: workspace.kernels)
    guard branch.isEmpty else {
      return runBranched(states, starts: starts, depth: depth, in: &workspace, visit: visit)
    }
    visit(0, states)
    for (index, layer) in layers.prefix(depth).enumerated() {
      apply(layer, to: states, starts: starts, in: &workspace)
      visit(index + 1, states)
    }
  }

  /// Goes on from the inputs' states. Below the branch, both halves of a state are the same. A stacked branch
  /// gives the second half after the last layer.
  private func runBranched(
    _ states: MatrixView, starts: [Int], depth: Int, in workspace: inout Workspace,
    visit: (Int, MatrixView) -> Void
  ) {
    let fork = isBranchStacked ? layers.count : layers.count - branch.count
    let tuned = workspace.branch.matrix(rowCount: states.rowCount, columnCount: width)
    let pairs = workspace.pairs.matrix(rowCount: states.rowCount, columnCount: stateWidth)
    for done in 0...min(depth, layers.count) {
      if done > 0 { apply(layers[done - 1], to: states, starts: starts, in: &workspace) }
      if done > fork {
        apply(branch[done - 1 - fork], to: tuned, starts: starts, in: &workspace)
      } else {
        tuned.assign(states)
      }
      if isBranchStacked && done == fork {
        for layer in branch { apply(layer, to: tuned, starts: starts, in: &workspace) }
      }
      pairs.columns(0..<width).assign(states)
      pairs.columns(width..<stateWidth).assign(tuned)
      visit(done, pairs)
    }
  }

  /// - Parameter starts: Each sequence's first row, and then the number of rows.
  private func apply(
    _ layer: TransformerLayer, to states: MatrixView, starts: [Int], in workspace: inout Workspace
  ) {
    let kernels = workspace.kernels
    let narrow = workspace.narrow.matrix(rowCount: states.rowCount, columnCount: width)
    func output(of dense: any AffineLayer, for x: MatrixView) -> MatrixView {
      let y = workspace.wide.matrix(rowCount: x.rowCount, columnCount: dense.outputCount)
      dense.apply(to: x, into: y, scratch: &workspace.kernel, kernels: kernels)
      return y
    }

    let projections = output(of: layer.projection, for: states)
    for (start, end) in zip(starts, starts.dropFirst()) {
      kernels.attend(
        projections.rows(start..<end), headCount: headCount, relativePositionBias: relativePositionBias,
        into: narrow.rows(start..<end), scratch: &workspace.kernel)
    }
    let attended = output(of: layer.attentionOutput, for: narrow)
    layer.attentionNormalization.apply(to: states, adding: attended, kernels: kernels)

    let hidden = output(of: layer.feedForwardUp, for: states)
    kernels.applyGELU(to: hidden.elements)
    layer.feedForwardDown.apply(to: hidden, into: narrow, scratch: &workspace.kernel, kernels: kernels)
    layer.outputNormalization.apply(to: states, adding: narrow, kernels: kernels)
  }
}
