import Glossa

/// A `TransformerLayer` in training, with what its backward pass needs of its forward pass.
///
/// Its matrices have a row for each piece of a batch. Threads may work on different shards at once.
struct TrainableLayer {
  /// Consecutive sequences of a batch, which one thread takes through every layer.
  struct Shard {
    /// Each sequence's rows.
    let sequences: [Range<Int>]

    var rows: Range<Int> { sequences[0].lowerBound..<sequences[sequences.count - 1].upperBound }
  }

  /// Values of the forward pass, and the errors by them.
  private struct Activations {
    let values: MatrixView
    let errors: MatrixView

    init(rowCount: Int, columnCount: Int) {
      values = MatrixView(rowCount: rowCount, columnCount: columnCount)
      errors = MatrixView(rowCount: rowCount, columnCount: columnCount)
    }
  }

  private let projection: TrainableDense
  private let attention: SelfAttention
  private let attentionOutput: TrainableDense
  private let middle: TrainableResidual
  private let feedForwardUp: TrainableDense
  private let feedForwardDown: TrainableDense
  private let top: TrainableResidual

  private let projections: Activations
  private let context: Activations
  /// The values are those after the GELU, and the errors those before it.
  private let hidden: Activations
  private let hiddenSlopes: MatrixView

  /// - Parameter rowCount: The most pieces that a batch has.
  init(_ layer: TransformerLayer, attention: SelfAttention, rowCount: Int, masks: DropoutMasks) {
    projection = TrainableDense(layer.projection)
    self.attention = attention
    attentionOutput = TrainableDense(layer.attentionOutput)
    middle = TrainableResidual(layer.attentionNormalization, rowCount: rowCount, masks: masks)
    feedForwardUp = TrainableDense(layer.feedForwardUp)
    feedForwardDown = TrainableDense(layer.feedForwardDown)
    top = TrainableResidual(layer.outputNormalization, rowCount: rowCount, masks: masks)
    projections = Activations(rowCount: rowCount, columnCount: projection.outputCount)
    context = Activations(rowCount: rowCount, columnCount: attentionOutput.outputCount)
    hidden = Activations(rowCount: rowCount, columnCount: feedForwardUp.outputCount)
    hiddenSlopes = MatrixView(rowCount: rowCount, columnCount: feedForwardUp.outputCount)
  }

  /// The memory that training a layer takes: each weight with its two moments, and the activations.
  static func byteCount(of layer: TransformerLayer, rowCount: Int) -> Double {
    let width = Double(layer.projection.inputCount)
    let hidden = Double(layer.feedForwardUp.outputCount)
    let weights: Double = width * (4 * width + 2 * hidden)
    let activations: Double = Double(rowCount) * (16 * width + 3 * hidden)
    return 4 * (3 * weights + activations)
  }

  var outputs: MatrixView { top.outputs }
  /// The errors by the outputs, which must be set before the backward pass.
  var errors: MatrixView { top.errors }

  var stored: TransformerLayer {
    TransformerLayer(
      projection: projection.stored(), attentionOutput: attentionOutput.stored(),
      attentionNormalization: middle.stored, feedForwardUp: feedForwardUp.stored(),
      feedForwardDown: feedForwardDown.stored(), outputNormalization: top.stored)
  }

  func forward(_ x: MatrixView, shard: Shard, generator: inout SeededGenerator, scratch: inout ScratchBuffer)
  {
    let rows = shard.rows
    projection.forward(x.rows(rows), into: projections.values.rows(rows))
    for sequence in shard.sequences {
      attention.forward(
        projections.values.rows(sequence), into: context.values.rows(sequence), scratch: &scratch)
    }
    attentionOutput.forward(context.values.rows(rows), into: middle.sublayer.rows(rows))
    middle.forward(x, rows: rows, generator: &generator)

    let units = hidden.values.rows(rows)
    feedForwardUp.forward(middle.outputs.rows(rows), into: units)
    NeuralKernels.fastest.applyGELU(to: units.elements, slopes: hiddenSlopes.rows(rows).elements)
    feedForwardDown.forward(units, into: top.sublayer.rows(rows))
    top.forward(middle.outputs, rows: rows, generator: &generator)
  }

  /// The forward pass in reverse.
  ///
  /// - Parameter inputErrors: Receives the errors by the inputs. The lowest layer in training needs none.
  func backward(into inputErrors: MatrixView?, shard: Shard, scratch: inout ScratchBuffer) {
    let rows = shard.rows
    let unitErrors = hidden.errors.rows(rows)
    top.backward(into: middle.errors, rows: rows)
    feedForwardDown.backward(top.sublayerErrors.rows(rows), into: unitErrors)
    unitErrors.elements.multiply(by: hiddenSlopes.rows(rows).elements)
    feedForwardUp.backward(unitErrors, into: middle.errors.rows(rows), beta: 1)

    middle.backward(into: inputErrors ?? context.errors, rows: rows)
    attentionOutput.backward(middle.sublayerErrors.rows(rows), into: context.errors.rows(rows))
    for sequence in shard.sequences {
      attention.backward(
        context.errors.rows(sequence), projections: projections.values.rows(sequence),
        into: projections.errors.rows(sequence), scratch: &scratch)
    }
    guard let inputErrors else { return }
    projection.backward(projections.errors.rows(rows), into: inputErrors.rows(rows), beta: 1)
  }

  /// The gradients by every parameter, once both passes are made over `rows`.
  func gradients(inputs x: MatrixView, rows: Range<Int>) -> [Gradient] {
    let parts = [
      feedForwardUp.gradients(inputs: middle.outputs.rows(rows), errors: hidden.errors.rows(rows)),
      projection.gradients(inputs: x.rows(rows), errors: projections.errors.rows(rows)),
      feedForwardDown.gradients(inputs: hidden.values.rows(rows), errors: top.sublayerErrors.rows(rows)),
      attentionOutput.gradients(inputs: context.values.rows(rows), errors: middle.sublayerErrors.rows(rows)),
      middle.gradients(rows: rows), top.gradients(rows: rows),
    ]
    return parts.flatMap { $0 }
  }
}
