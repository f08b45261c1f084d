import CKernels

/// The network of a BERT-family encoder: from the ids of word pieces to a state for each.
///
/// The sequences of a batch lie end to end. Only attention needs to know where one ends, so nothing is padded.
package struct Transformer: Sendable {
  /// The longest sequence that is run at once, whatever a model allows: attention's memory is its square.
  package static let longestSequence = 512

  private let pieces: WeightMatrix
  private let positions: WeightMatrix
  private let normalization: LayerNormalization
  private let headCount: Int
  /// MPNet's addition to attention scores: for each head, one for each distance from `-reach` to `reach`.
  private let offsetBias: StoredArray<Float>?
  var layers: [TransformerLayer]

  package init(
    pieces: WeightMatrix, positions: WeightMatrix, normalization: LayerNormalization, headCount: Int,
    offsetBias: [Float]?, layers: [TransformerLayer]
  ) {
    self.pieces = pieces
    self.positions = positions
    self.normalization = normalization
    self.headCount = headCount
    self.offsetBias = offsetBias.map { StoredArray($0) }
    self.layers = layers
  }

  var width: Int { pieces.columnCount }
  var pieceCount: Int { pieces.rowCount }
  var maximumLength: Int { positions.rowCount }
  private var reach: Int { maximumLength - 1 }

  /// One thread's memory.
  struct Workspace {
    var kernels = NeuralKernels.fastest
    fileprivate var states = ScratchBuffer()
    fileprivate var narrow = ScratchBuffer()
    fileprivate var wide = ScratchBuffer()
    fileprivate var kernel = ScratchBuffer()

    init() {}
  }

  /// Runs a batch through the first `depth` layers, and shows `visit` the states after each.
  ///
  /// Every id must be below `pieceCount`, and no sequence longer than `maximumLength`.
  func run(
    _ batch: [[UInt32]], depth: Int, in workspace: inout Workspace,
    visit: (_ layersDone: Int, _ states: UnsafePointer<Float>) -> Void
  ) {
    let kernels = workspace.kernels
    let rows = batch.reduce(0) { $0 + $1.count }
    let widest = layers.reduce(3 * width) { max($0, $1.expansion.outputCount) }
    let states = workspace.states.reserve(rows * width)
    let narrow = workspace.narrow.reserve(rows * width)
    let wide = workspace.wide.reserve(rows * widest)
    func apply(_ dense: DenseLayer, to x: UnsafePointer<Float>, into y: UnsafeMutablePointer<Float>) {
      dense.apply(to: x, rows: rows, into: y, scratch: &workspace.kernel, kernels: kernels)
    }

    states.update(repeating: 0, count: rows * width)
    narrow.update(repeating: 0, count: rows * width)
    for (row, (position, id)) in batch.lazy.flatMap({ $0.enumerated() }).enumerated() {
      pieces.addRow(Int(id), to: states + row * width)
      positions.addRow(position, to: narrow + row * width)
    }
    normalization.apply(to: states, adding: narrow, rows: rows, kernels: kernels)
    visit(0, states)

    for (index, layer) in layers.prefix(depth).enumerated() {
      apply(layer.projection, to: states, into: wide)
      attend(batch, projections: wide, into: narrow, scratch: &workspace.kernel, kernels: kernels)
      apply(layer.attentionOutput, to: narrow, into: wide)
      layer.attentionNormalization.apply(to: states, adding: wide, rows: rows, kernels: kernels)

      apply(layer.expansion, to: states, into: wide)
      kernels.table.gelu(wide, rows * layer.expansion.outputCount)
      apply(layer.contraction, to: wide, into: narrow)
      layer.outputNormalization.apply(to: states, adding: narrow, rows: rows, kernels: kernels)
      visit(index + 1, states)
    }
  }

  private func attend(
    _ batch: [[UInt32]], projections: UnsafePointer<Float>, into context: UnsafeMutablePointer<Float>,
    scratch: inout ScratchBuffer, kernels: NeuralKernels
  ) {
    let headSize = width / headCount
    var row = 0
    for sequence in batch {
      let count = NeuralKernels.attentionScratchCount(length: sequence.count, headSize: headSize)
      kernels.table.attention(
        projections + row * 3 * width, sequence.count, headCount, headSize, offsetBias?.start, reach,
        context + row * width, scratch.reserve(count))
      row += sequence.count
    }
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
    offsetBias =
      component.sections["offset_bias"] == nil
      ? nil : try component.section("offset_bias", count: headCount * (2 * positions.rowCount - 1))
  }

  package var component: ModelComponent {
    var component = ModelComponent(
      kind: "transformer", settings: Settings(heads: headCount, layers: layers.count),
      children: [
        "pieces": pieces.component, "positions": positions.component,
        "normalization": normalization.component,
      ])
    component.sections["offset_bias"] = offsetBias?.bytes
    for (index, layer) in layers.enumerated() { component.children["layer_\(index)"] = layer.component }
    return component
  }
}
