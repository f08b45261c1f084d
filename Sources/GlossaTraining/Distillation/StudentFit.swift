import Glossa

/// One student on its way through some texts of a lesson: minibatches with dropout, by Adam, at a rate that
/// falls to zero.
///
/// The loss is the cross-entropy from the lesson's targets to the scores' softmax, or to each score's sigmoid
/// where a text can have several labels. A student that must give the teacher's answer from a random part of a
/// text's terms learns to do without the words that new texts will lack.
struct StudentFit {
  private static let featureDropout = 0.6
  private static let unitDropout = 0.2
  /// How much more a text counts if its labels are true.
  private static let trueWeight: Float = 2

  let lesson: ClassifierLesson
  let recipe: StudentRecipe
  /// A row for each of the lesson's texts.
  let matrix: SparseMatrix
  /// The texts to learn from.
  let rows: [Int]

  /// Fewer texts get more passes.
  var epochCount: Int { min(30, max(4, Int(1650 / Double(rows.count).squareRoot()))) }

  /// - Parameter beforeEpoch: Is told how many passes are done, and may throw to end the training.
  func network(monitor: ProgressMonitor, beforeEpoch: (Int) throws -> Void) throws -> TrainableNetwork {
    let seed = lesson.task.seed
    let sizes = [matrix.columnCount, recipe.width, lesson.targets.columnCount].compactMap { $0 }
    let network = TrainableNetwork(sizes: sizes, seed: seed)
    var generator = SeededGenerator(seed: seed, stream: 1)
    var features = Dropout(rate: Self.featureDropout, generator: SeededGenerator(seed: seed, stream: 2))
    var units = Dropout(rate: Self.unitDropout, generator: SeededGenerator(seed: seed, stream: 4))
    var order = rows
    let size = min(128, max(4, rows.count / 64))
    let stepCount = epochCount * ((rows.count + size - 1) / size)
    var done = 0
    for epoch in 0..<epochCount {
      try beforeEpoch(epoch)
      generator.shuffle(&order)
      for start in stride(from: 0, to: order.count, by: size) {
        try monitor.checkCancellation()
        let batch = order[start...].prefix(size)
        network.forward(batch.lazy.map { matrix.rows[$0] }, featureDropout: &features, unitDropout: &units)
        findErrors(of: batch, in: network.top)
        let rate = recipe.learningRate * (1 - Float(done) / Float(stepCount))
        done += 1
        let step = AdamParameters.step(done, rate: rate, epsilon: 1e-4)
        network.backward { $0.update($1, gradient: $2, by: step) }
      }
    }
    return network
  }

  /// Sets the layer's errors to the derivatives of the batch's mean loss: weight · (P - target) / rows.
  private func findErrors(of batch: ArraySlice<Int>, in layer: TrainableNetwork.Layer) {
    let isMultiLabel = lesson.task.isMultiLabel
    for (position, row) in batch.enumerated() {
      let errors = layer.errors[position]
      let target = lesson.targets[row]
      let weight = (lesson.truth.rows.contains(row) ? Self.trueWeight : 1) / Float(batch.count)
      errors.assign(layer.outputs[position])
      if !isMultiLabel { softmax(errors) }
      for label in errors.indices {
        let error = (isMultiLabel ? sigmoid(errors[label]) : errors[label]) - target[label]
        errors[label] = error.magnitude < 1e-9 ? 0 : weight * error
      }
    }
  }
}
