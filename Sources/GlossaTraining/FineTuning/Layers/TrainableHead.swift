import Glossa

/// Scores runs of pieces: a dense layer over the mean of each run's states. A run is a text, or a word.
struct TrainableHead {
  let dense: TrainableDense
  /// A row for each run of a batch.
  let scores: MatrixView
  let errors: MatrixView

  private let scalesToUnitLength: Bool
  private let vectors: MatrixView
  private let vectorErrors: MatrixView
  /// What each run's sum of states was multiplied by.
  private let factors: MutableBuffer<Float>

  /// - Parameter rowCount: The most runs that a batch has.
  init(_ layer: DenseLayer, scalesToUnitLength: Bool, rowCount: Int) {
    dense = TrainableDense(layer)
    scores = MatrixView(rowCount: rowCount, columnCount: layer.outputCount)
    errors = MatrixView(rowCount: rowCount, columnCount: layer.outputCount)
    self.scalesToUnitLength = scalesToUnitLength
    vectors = MatrixView(rowCount: rowCount, columnCount: layer.inputCount)
    vectorErrors = MatrixView(rowCount: rowCount, columnCount: layer.inputCount)
    factors = MutableBuffer(zeros: rowCount)
  }

  /// With s the sum of a run's states, its vector v is s / count, or s / ‖s‖.
  func forward(_ states: MatrixView, runs: [Range<Int>]) {
    for (index, run) in runs.enumerated() {
      let vector = vectors[index]
      vector.fill(with: 0)
      for row in run { vector.add(states[row]) }
      let divisor = scalesToUnitLength ? Float(BLAS.dot(vector, vector).squareRoot()) : Float(run.count)
      factors[index] = 1 / max(divisor, 1e-12)
      vector.scale(by: factors[index])
    }
    dense.forward(vectors.rows(runs.indices), into: scores.rows(runs.indices))
  }

  /// Each state of a run gets ∂s, which is ∂v / count, or (∂v − v (v · ∂v)) / ‖s‖. Other states get nothing.
  func backward(into stateErrors: MatrixView, runs: [Range<Int>]) {
    dense.backward(errors.rows(runs.indices), into: vectorErrors.rows(runs.indices))
    stateErrors.elements.fill(with: 0)
    for (index, run) in runs.enumerated() {
      let error = vectorErrors[index]
      if scalesToUnitLength { error.add(vectors[index], times: -Float(BLAS.dot(vectors[index], error))) }
      error.scale(by: factors[index])
      stateErrors.rows(run).fillRows(with: error)
    }
  }

  func gradients(runCount: Int) -> [Gradient] {
    dense.gradients(inputs: vectors.rows(0..<runCount), errors: errors.rows(0..<runCount))
  }
}
