import Glossa

extension TunedWeights {
  /// The scores that these layers give some texts, as they will in the model's file.
  func scores(of texts: [String], markup: Markup, in encoder: TunableEncoder, monitor: ProgressMonitor) throws
    -> MatrixView
  {
    let vectors = try TransferScorer.vectors(
      of: texts, markup: markup, encoder: encoder.replacingTop(by: layers)
    ) { _, _ in try monitor.checkCancellation() }
    return scores(of: MatrixView(reading: vectors, columnCount: head.inputCount))
  }

  /// A transfer scorer whose encoder also has these layers, and whose weights also have their head.
  func added(to scorer: ModelComponent, times factor: Float, in encoder: TunableEncoder) throws
    -> ModelComponent
  {
    let frozenWeights: WeightMatrix = try scorer.child("weights")
    let width = frozenWeights.rowCount
    let weights = MatrixView(rowCount: 2 * width, columnCount: frozenWeights.columnCount)
    frozenWeights.widen(into: weights.rows(0..<width))
    head.weights.widen(into: weights.rows(width..<2 * width))
    weights.rows(width..<2 * width).elements.scale(by: factor)
    // Both halves of the vector have length 1, until the scorer scales the whole to length 1.
    weights.elements.scale(by: Float(2).squareRoot())
    return try TransferScorer.component(
      encoder: encoder.adding(branch: layers), weights: WeightMatrix(weights, precision: .float32),
      sparse: scorer.child(named: "sparse")
    ).addingToScores(head.bias.map { factor * $0 })
  }
}
