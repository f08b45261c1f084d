import CKernels
import Glossa

/// The weights of a dense network over sparse features, with the passes that train them.
///
///     a₀ = x,   aₗ = ReLU(aₗ₋₁ Wₗ + bₗ),   scores = aₗ₋₁ Wₗ + bₗ in the last layer
///
/// The first layer sums the rows of a text's features, and a step updates only the rows that its batch has.
/// The other layers are matrix products over the batch.
final class TrainableNetwork {
  struct Layer {
    let inputCount: Int
    let outputCount: Int
    /// A row for each input.
    let weights: AdamParameters
    let bias: AdamParameters
    /// A row for each text of the batch.
    let outputs: MutableBuffer<Float>
    /// The loss's derivatives by the outputs before their ReLU.
    let errors: MutableBuffer<Float>
  }

  /// Receives the gradient of a range of parameters, on any thread, and must leave it cleared.
  typealias Update = (AdamParameters, Range<Int>, _ gradient: UnsafeMutablePointer<Float>) -> Void

  static let largestBatch = 512

  let layers: [Layer]
  private var batch: SparseBatch
  private var gain: Float = 1
  private let gradient: MutableBuffer<Float>

  /// `sizes` counts the features, the units of each hidden layer, and the labels.
  init(sizes: [Int], seed: UInt64) {
    var generator = SeededGenerator(seed: seed)
    layers = sizes.indices.dropLast().map { index in
      let (inputs, outputs) = (sizes[index], sizes[index + 1])
      // A text has few of the features, so their number says nothing of the first layer's scale.
      let spread = index == 0 ? 0.02 : (6 / Float(inputs + outputs)).squareRoot()
      return Layer(
        inputCount: inputs, outputCount: outputs,
        weights: AdamParameters(count: inputs * outputs, spread: spread, generator: &generator),
        bias: AdamParameters(count: outputs, spread: 0, generator: &generator),
        outputs: MutableBuffer(zeros: Self.largestBatch * outputs),
        errors: MutableBuffer(zeros: Self.largestBatch * outputs))
    }
    batch = SparseBatch(featureCount: sizes[0])
    gradient = MutableBuffer(zeros: layers.dropFirst().map(\.weights.values.count).max() ?? 0)
  }

  /// The last layer, whose outputs are the scores.
  var top: Layer { layers[layers.count - 1] }

  /// Fills every layer's outputs for at most `largestBatch` rows.
  func forward(_ rows: some Sequence<SparseMatrix.Row>, dropout: inout Dropout) {
    batch.load(rows, dropout: &dropout)
    gain = dropout.gain
    let (count, first) = (batch.rowCount, layers[0])
    for layer in layers {
      for row in 0..<count {
        (layer.outputs.start + row * layer.outputCount).update(
          from: layer.bias.values.start, count: layer.outputCount)
      }
    }
    Parallel.forEachBlock(of: count, size: 32) { [batch] rows in
      for row in rows {
        batch.byRow.addRows(
          of: first.weights.values, width: first.outputCount, run: row,
          to: first.outputs.start + row * first.outputCount)
      }
    }
    for (below, layer) in zip(layers, layers.dropFirst()) {
      let units = below.outputs.elements
      for index in 0..<count * below.outputCount {
        units[index] = max(0, units[index]) * (dropout.keeps() ? gain : 0)
      }
      BLAS.multiply(
        .init(below.outputs.start, stride: layer.inputCount),
        .init(layer.weights.values.start, stride: layer.outputCount),
        into: layer.outputs.start, rows: count, columns: layer.outputCount, depth: layer.inputCount,
        keeping: 1)
    }
  }

  /// Carries `top.errors` down through the last forward pass, and hands each gradient to `update`.
  func backward(update: Update) {
    let count = batch.rowCount
    for (below, layer) in zip(layers, layers.dropFirst()).reversed() {
      let (inputs, outputs) = (layer.inputCount, layer.outputCount)
      let errors = BLAS.Matrix(layer.errors.start, stride: outputs)
      BLAS.multiply(
        errors, .init(layer.weights.values.start, stride: outputs, transposed: true),
        into: below.errors.start,
        rows: count, columns: inputs, depth: outputs, scale: gain)
      let (units, lower) = (below.outputs.elements, below.errors.elements)
      for index in 0..<count * inputs { lower[index] = units[index] > 0 ? lower[index] : 0 }
      BLAS.multiply(
        .init(below.outputs.start, stride: inputs, transposed: true), errors, into: gradient.start,
        rows: inputs,
        columns: outputs, depth: count)
      update(layer.weights, 0..<inputs * outputs, gradient.start)
    }
    for layer in layers {
      var sums = [Float](repeating: 0, count: layer.outputCount)
      glossa_sum_rows(layer.errors.start, sums.count, Array(0..<UInt32(count)), nil, count, &sums)
      update(layer.bias, sums.indices, &sums)
    }
    updateFeatureRows(update)
  }

  private func updateFeatureRows(_ update: Update) {
    batch.transpose()
    let (batch, first, width) = (batch, layers[0], layers[0].outputCount)
    func row(ofRun run: Int) -> Range<Int> {
      Int(batch.features[run]) * width..<Int(batch.features[run] + 1) * width
    }
    Parallel.forEachBlock(of: batch.features.count, size: 512) { runs in
      let sums = MutableBuffer<Float>(zeros: width)
      for run in runs {
        if run + 2 < runs.upperBound { first.weights.prefetch(row(ofRun: run + 2)) }
        batch.byFeature.addRows(of: first.errors, width: width, run: run, to: sums.start)
        update(first.weights, row(ofRun: run), sums.start)
      }
    }
  }

  /// The layers as a model file stores them. The first is by far the largest, and takes 8 bits a weight.
  var storedLayers: [DenseLayer] {
    layers.enumerated().map { index, layer in
      DenseLayer(
        weights: Array(layer.weights.values.elements), bias: Array(layer.bias.values.elements),
        precision: index == 0 ? .int8 : .int16)
    }
  }
}
