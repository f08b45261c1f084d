import Glossa

/// `TunedWeights` in training, with the passes over a batch of examples.
///
/// A batch is cut into shards by its size alone, and threads take shards forward and backward. Each gradient
/// is then one product over the whole batch. So no result depends on the number of threads.
final class TrainableBranch {
  /// The most pieces that a batch has.
  static let largestBatch = 2048
  /// Enough rows to repay reading the weights, and few enough that a batch keeps several cores busy.
  private static let shardRows = 256

  private let problem: FineTuningProblem
  private let frozen: FrozenStates
  private let inputs: MatrixView
  private let layers: [TrainableLayer]
  private let head: TrainableHead
  /// Each thread's memory, kept between batches.
  private let spareMemory = Locked<[Memory]>([])

  private struct Memory {
    var workspace = Transformer.Workspace()
    var scratch = ScratchBuffer()
  }

  init(
    _ weights: TunedWeights, problem: FineTuningProblem, frozen: FrozenStates, dropout: Double, seed: UInt64
  ) {
    self.problem = problem
    self.frozen = frozen
    let network = problem.network
    let rowCount = min(Self.largestBatch, problem.examples.reduce(0) { $0 + $1.pieces.count })
    var generator = SeededGenerator(seed: seed)
    let masks = DropoutMasks(rate: dropout, width: network.width, generator: &generator)
    let attention = SelfAttention(
      headCount: network.headCount, relativePositionBias: network.relativePositionBias)
    inputs = MatrixView(rowCount: rowCount, columnCount: network.width)
    layers = weights.layers.map { TrainableLayer($0, attention: attention, rowCount: rowCount, masks: masks) }
    head = TrainableHead(weights.head, scalesToUnitLength: problem.scalesToUnitLength, rowCount: rowCount)
  }

  var stored: TunedWeights {
    TunedWeights(layers: layers.map(\.stored), head: head.dense.stored(precision: .float32))
  }

  /// What both passes over a batch found. The gradients can be computed until the next batch.
  struct Pass {
    /// The mean loss of the batch's runs.
    let loss: Double
    let layerGradients: [Gradient]
    let headGradients: [Gradient]
  }

  /// Takes distinct examples, of at most `largestBatch` pieces in all, forward and backward.
  ///
  /// - Parameter seed: Decides what dropout leaves out.
  func pass(over batch: [Int], seed: UInt64) -> Pass {
    let examples = batch.map { problem.examples[$0] }
    let starts = offsets(ofLengths: examples.lazy.map(\.pieces.count))
    let rows = 0..<starts[batch.count]
    let parts = Self.shards(ofExamplesAt: starts)
    let shards = parts.map { TrainableLayer.Shard(sequences: $0.map { starts[$0]..<starts[$0 + 1] }) }
    let runs = zip(examples, starts).flatMap { example, start in
      example.runs.map { start + $0.lowerBound..<start + $0.upperBound }
    }
    let below = [inputs] + layers.map(\.outputs)

    forEach(shards.count) { index, memory in
      frozen.write(batch[parts[index]], into: inputs.rows(shards[index].rows), workspace: &memory.workspace)
      var generator = SeededGenerator(seed: seed, stream: index)
      for (layer, x) in zip(layers, below) {
        layer.forward(x, shard: shards[index], generator: &generator, scratch: &memory.scratch)
      }
    }
    head.forward(below[layers.count], runs: runs)
    let share = 1 / Float(runs.count)
    var loss = 0.0
    for (run, targets) in examples.lazy.flatMap(\.targets).enumerated() {
      loss += Double(
        problem.loss.value(of: head.scores[run], targets: targets, errors: head.errors[run], times: share))
    }
    head.backward(into: layers[layers.count - 1].errors.rows(rows), runs: runs)
    forEach(shards.count) { index, memory in
      for (depth, layer) in layers.enumerated().reversed() {
        layer.backward(
          into: depth > 0 ? layers[depth - 1].errors : nil, shard: shards[index], scratch: &memory.scratch)
      }
    }
    return Pass(
      loss: loss / Double(runs.count),
      layerGradients: zip(layers, below).flatMap { $0.gradients(inputs: $1, rows: rows) },
      headGradients: head.gradients(runCount: runs.count))
  }

  /// Takes Adam's step `number`, counted from 1. Returns whether every weight is still a number.
  func descend(along pass: Pass, number: Int, rate: Double, headRate: Double) -> Bool {
    let gradients = pass.layerGradients + pass.headGradients
    let steps = [rate, headRate].map { AdamParameters.step(number, rate: Float($0), epsilon: 1e-8) }
    let isFinite = Locked(true)
    forEach(gradients.count) { index, memory in
      let gradient = gradients[index]
      let width = gradient.parameters.values.columnCount
      let matrix = memory.scratch.matrix(rowCount: gradient.rows.count, columnCount: width)
      gradient.compute(matrix)
      gradient.parameters.update(
        gradient.rows.lowerBound * width..<gradient.rows.upperBound * width, gradient: matrix.elements,
        by: steps[index < pass.layerGradients.count ? 0 : 1])
      if !gradient.parameters.values.rows(gradient.rows).elements.sum.isFinite {
        isFinite.withLock { $0 = false }
      }
    }
    return isFinite.withLock { $0 }
  }

  /// Cuts a batch into an even number of runs of examples, with about as many pieces each.
  private static func shards(ofExamplesAt starts: [Int]) -> [Range<Int>] {
    let examples = starts.indices.dropLast()
    let total = starts[examples.count]
    let count = 2 * ((total + 2 * shardRows - 1) / (2 * shardRows))
    // An example goes to the shard that holds its middle.
    let cuts = (0...count).map { shard in
      examples.partitionPoint { (starts[$0] + starts[$0 + 1]) * count >= 2 * total * shard }
    }
    return zip(cuts, cuts.dropFirst()).map { $0..<$1 }.filter { !$0.isEmpty }
  }

  private func forEach(_ count: Int, _ job: (Int, inout Memory) -> Void) {
    Parallel.forEach(count) { index in
      var memory = spareMemory.withLock { $0.popLast() } ?? Memory()
      job(index, &memory)
      spareMemory.withLock { $0.append(memory) }
    }
  }
}
