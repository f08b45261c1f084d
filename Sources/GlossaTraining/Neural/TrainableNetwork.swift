import Glossa

/// The weights of a dense network over sparse features, with the passes that train them.
///
///     a₀ = x,   aₗ = ReLU(aₗ₋₁ Wₗ + bₗ),   scores = aₗ₋₁ Wₗ + bₗ in the last layer
///
/// The first layer sums the rows of a text's features, and a step updates only the rows that its batch has.
/// The other layers are matrix products over the batch.
final class TrainableNetwork {
  struct Layer {
    /// A row for each input.
    let weights: AdamParameters
    let bias: AdamParameters
    /// A row for each text of the batch.
    let outputs: MatrixView
    /// The loss's derivatives by the outputs before their ReLU.
    let errors: MatrixView

    var inputCount: Int { weights.values.rowCount }
    var outputCount: Int { weights.values.columnCount }
  }

  /// Receives the gradient of a range of parameters, on any thread, and must leave it cleared.
  typealias Update = (AdamParameters, Range<Int>, _ gradient: VectorView) -> Void

  static let largestBatch = 512

  let layers: [Layer]
  private var batch: SparseBatch
  private var dropoutScale: Float = 1
  private let gradient: MutableBuffer<Float>

  /// `sizes` counts the features, the units of each hidden layer, and the labels.
  init(sizes: [Int], seed: UInt64) {
    var generator = SeededGenerator(seed: seed)
    layers = sizes.indices.dropLast().map { index in
      let inputs = sizes[index]
      let outputs = sizes[index + 1]
      // A text has few of the features, so their number says nothing of the first layer's scale.
      let spread = index == 0 ? 0.02 : (6 / Float(inputs + outputs)).squareRoot()
      return Layer(
        weights: AdamParameters(
          rowCount: inputs, columnCount: outputs, spread: spread, generator: &generator),
        bias: AdamParameters(rowCount: 1, columnCount: outputs, spread: 0, generator: &generator),
        outputs: MatrixView(rowCount: Self.largestBatch, columnCount: outputs),
        errors: MatrixView(rowCount: Self.largestBatch, columnCount: outputs))
    }
    batch = SparseBatch(featureCount: sizes[0])
    gradient = MutableBuffer(zeros: layers.dropFirst().map(\.weights.values.elements.count).max() ?? 0)
  }

  /// The last layer, whose outputs are the scores.
  var top: Layer { layers[layers.count - 1] }

  /// Fills every layer's outputs for at most `largestBatch` rows.
  func forward(_ rows: some Sequence<SparseMatrix.Row>, dropout: inout Dropout) {
    batch.load(rows, dropout: &dropout)
    forward(unitDropout: &dropout)
  }

  /// The same, leaving out features and hidden units at different rates.
  func forward(
    _ rows: some Sequence<SparseMatrix.Row>, featureDropout: inout Dropout, unitDropout: inout Dropout
  ) {
    batch.load(rows, dropout: &featureDropout)
    forward(unitDropout: &unitDropout)
  }

  private func forward(unitDropout dropout: inout Dropout) {
    dropoutScale = dropout.scale
    let texts = 0..<batch.rowCount
    let first = layers[0]
    for layer in layers { layer.outputs.rows(texts).fillRows(with: layer.bias.values[0]) }
    Parallel.forEachBlock(of: texts.count, size: 32) { [batch] rows in
      for row in rows { batch.byRow.addRows(of: first.weights.values, run: row, to: first.outputs[row]) }
    }
    for (below, layer) in zip(layers, layers.dropFirst()) {
      let inputs = below.outputs.rows(texts)
      let units = inputs.elements
      for index in units.indices {
        units[index] = max(0, units[index]) * (dropout.keeps() ? dropoutScale : 0)
      }
      BLAS.multiply(inputs, layer.weights.values, into: layer.outputs.rows(texts), beta: 1)
    }
  }

  /// Writes a row of scores for each of any number of rows, without dropout.
  func score(_ matrix: SparseMatrix, into scores: MatrixView) {
    var dropout = Dropout.none
    for start in stride(from: 0, to: matrix.rows.count, by: Self.largestBatch) {
      let rows = matrix.rows[start...].prefix(Self.largestBatch)
      forward(rows, dropout: &dropout)
      scores.rows(start..<start + rows.count).assign(top.outputs.rows(0..<rows.count))
    }
  }

  /// Carries `top.errors` down through the last forward pass, and hands each gradient to `update`.
  func backward(update: Update) {
    let texts = 0..<batch.rowCount
    for (below, layer) in zip(layers, layers.dropFirst()).reversed() {
      let inputs = below.outputs.rows(texts)
      let errors = layer.errors.rows(texts)
      BLAS.multiply(
        errors, layer.weights.values.transposed, into: below.errors.rows(texts), alpha: dropoutScale)
      let units = inputs.elements
      let lower = below.errors.elements
      for index in units.indices { lower[index] = units[index] > 0 ? lower[index] : 0 }
      let byWeights = MatrixView(gradient, rowCount: layer.inputCount, columnCount: layer.outputCount)
      BLAS.multiply(inputs.transposed, errors, into: byWeights)
      update(layer.weights, byWeights.elements.indices, byWeights.elements)
    }
    for layer in layers {
      let sums = MatrixView(rowCount: 1, columnCount: layer.outputCount)
      layer.errors.rows(texts).addAllRows(to: sums[0])
      update(layer.bias, 0..<layer.outputCount, sums[0])
    }
    updateFeatureRows(update)
  }

  private func updateFeatureRows(_ update: Update) {
    batch.transpose()
    let batch = batch
    let first = layers[0]
    let width = layers[0].outputCount
    func row(ofRun run: Int) -> Range<Int> {
      Int(batch.features[run]) * width..<Int(batch.features[run] + 1) * width
    }
    Parallel.forEachBlock(of: batch.features.count, size: 512) { runs in
      let sums = MutableBuffer<Float>(zeros: width)
      for run in runs {
        if run + 2 < runs.upperBound { first.weights.prefetch(row(ofRun: run + 2)) }
        batch.byFeature.addRows(of: first.errors, run: run, to: sums.vector)
        update(first.weights, row(ofRun: run), sums.vector)
      }
    }
  }

  /// The layers as a model file stores them. The first is by far the largest, and takes 8 bits a weight.
  var storedLayers: [DenseLayer] {
    layers.enumerated().map { index, layer in
      DenseLayer(
        weights: layer.weights.values, bias: layer.bias.values[0], precision: index == 0 ? .int8 : .int16)
    }
  }
}
