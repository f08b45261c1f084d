/// The network of a BERT-family encoder: from the ids of word pieces to a state for each.
///
/// The sequences of a batch lie end to end. Only attention needs to know where one ends, so nothing is padded.
package struct Transformer: Sendable {
  /// The longest sequence that is run at once, whatever a model allows: attention's memory is its square.
  package static let longestSequence = 512

  package let pieces: WeightMatrix
  package let positions: WeightMatrix
  package let normalization: LayerNormalization
  package let headCount: Int
  /// MPNet's addition to attention scores: a row for each head, with one for each distance that a sequence
  /// can hold, from the most negative up.
  package let relativePositionBias: MatrixView?
  package var layers: [TransformerLayer]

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
  package var pieceCount: Int { pieces.rowCount }
  package var maximumLength: Int { positions.rowCount }

  /// One thread's memory.
  package struct Workspace {
    var kernels = NeuralKernels.fastest
    fileprivate var states = ScratchBuffer()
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
    visit(0, states)
    for (index, layer) in layers.prefix(depth).enumerated() {
      apply(layer, to: states, starts: starts, in: &workspace)
      visit(index + 1, states)
    }
  }

  /// - Parameter starts: Each sequence's first row, and then the number of rows.
  private func apply(
    _ layer: TransformerLayer, to states: MatrixView, starts: [Int], in workspace: inout Workspace
  ) {
    let kernels = workspace.kernels
    let narrow = workspace.narrow.matrix(rowCount: states.rowCount, columnCount: width)
    func output(of dense: DenseLayer, for x: MatrixView) -> MatrixView {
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

extension Transformer: StoredComponent {
  private struct Settings: Codable {
    var heads: Int
    var layers: Int
  }

  package init(component: ModelComponent) throws {
    let settings: Settings = try component.settings(ofKind: "transformer")
    pieces = try component.child("pieces")
    positions = try component.child("positions")
    normalization = try component.child("normalization")
    headCount = settings.heads
    try component.require((0...component.children.count).contains(settings.layers), "it lacks layers")
    layers = try (0..<settings.layers).map { try component.child("layer_\($0)") }
    let width = pieces.columnCount
    try component.require(
      headCount > 0 && width % headCount == 0 && positions.columnCount == width
        && normalization.width == width && positions.rowCount <= Self.longestSequence
        && layers.allSatisfy { $0.fits(width: width) }, "its layers do not fit each other")
    let distanceCount = 2 * positions.rowCount - 1
    relativePositionBias = try component.sections["offset_bias"].map { _ in
      MatrixView(
        reading: try component.section("offset_bias", count: settings.heads * distanceCount),
        columnCount: distanceCount)
    }
  }

  package var component: ModelComponent {
    var component = ModelComponent(
      kind: "transformer", settings: Settings(heads: headCount, layers: layers.count),
      children: [
        "pieces": pieces.component, "positions": positions.component,
        "normalization": normalization.component,
      ])
    component.sections["offset_bias"] = relativePositionBias?.stored.bytes
    for (index, layer) in layers.enumerated() { component.children["layer_\(index)"] = layer.component }
    return component
  }
}
