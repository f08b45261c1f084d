import Glossa

/// One network on its way through some rows of a problem: minibatches with dropout, by Adam.
///
/// The loss is the cross-entropy of the scores' softmax, or of each score's sigmoid where a text can have
/// several labels.
final class NetworkFit {
  let network: TrainableNetwork

  private let problem: LinearProblem
  private let recipe: NetworkRecipe
  private var rows: [Int]
  private var generator: SeededGenerator
  private var dropout: Dropout
  private var stepCount = 0
  private var epoch = 0

  init(_ problem: LinearProblem, rows: [Int], recipe: NetworkRecipe, seed: UInt64) {
    self.problem = problem
    self.recipe = recipe
    self.rows = rows
    generator = SeededGenerator(seed: seed, stream: 1)
    dropout = Dropout(rate: recipe.dropout, generator: SeededGenerator(seed: seed, stream: 2))
    network = TrainableNetwork(
      sizes: [problem.matrix.columnCount] + recipe.hiddenLayers + [problem.labelWeights.count], seed: seed)
  }

  /// Makes one pass over the rows. Few rows get small batches, so that a pass still has some dozens of steps.
  func runEpoch(monitor: ProgressMonitor) throws {
    generator.shuffle(&rows)
    let rate = Float(recipe.learningRate) / (1 + 0.3 * Float(epoch))
    let size = min(128, max(4, rows.count / 32))
    for start in stride(from: 0, to: rows.count, by: size) {
      try monitor.checkCancellation()
      let batch = rows[start..<min(rows.count, start + size)]
      network.forward(batch.lazy.map { self.problem.matrix.rows[$0] }, dropout: &dropout)
      findErrors(of: batch)
      stepCount += 1
      // With the usual tiny epsilon, a feature seen once would move as far as a common one, and be overfitted.
      let step = AdamParameters.step(stepCount, rate: rate, epsilon: 1e-4)
      network.backward { $0.update($1, gradient: $2, by: step) }
    }
    epoch += 1
  }

  /// Writes a row of scores for each of `rows`.
  func score(_ rows: [Int], into scores: MatrixView) {
    network.score(problem.matrix.selecting(rows), into: scores)
  }

  /// Sets the network's top errors to the derivatives of the batch's mean loss: weight · (P - truth) / rows.
  func findErrors(of batch: ArraySlice<Int>) {
    for (position, row) in batch.enumerated() {
      let errors = network.top.errors[position]
      errors.assign(network.top.outputs[position])
      if !problem.isMultiLabel { softmax(errors) }
      let targets = problem.targets[row]
      for label in errors.indices {
        let isTrue = targets.contains(label)
        let probability = problem.isMultiLabel ? sigmoid(errors[label]) : errors[label]
        let error = probability - (isTrue ? 1 : 0)
        // Errors too small to matter would become subnormal numbers, which are slow.
        let weight = error.magnitude < 1e-9 ? 0 : problem.weight(ofRow: row, positiveIn: isTrue ? label : nil)
        errors[label] = weight * error / Float(batch.count)
      }
    }
  }
}
