import Glossa
import GlossaTestSupport
import Testing

@testable import GlossaTraining

struct TrainableBranchTests {
  enum Job: CaseIterable { case oneLabel, severalLabels, words }

  private static func random(_ count: Int, stream: Int) -> [Float] {
    var generator = SeededGenerator(seed: 11, stream: stream)
    return (0..<count).map { _ in Float(generator.normal()) }
  }

  /// Three sequences of different lengths. For `words`, the network has a relative position bias too.
  private func problem(_ job: Job) throws -> FineTuningProblem {
    var network = try #require(TunableEncoder(TinyEncoder.encoder())).network
    if job == .words {
      network = Transformer(
        pieces: network.pieces, positions: network.positions, normalization: network.normalization,
        headCount: network.headCount,
        relativePositionBias: Self.random(network.headCount * (2 * network.maximumLength - 1), stream: 2),
        layers: network.layers)
    }
    let sequences: [[UInt32]] = [[2, 80, 84, 3], [2, 9, 12, 85, 77, 30, 3], [2, 50, 61, 70, 3]]
    let examples = sequences.enumerated().map { index, pieces -> FineTuningProblem.Example in
      let runs = job == .words ? [1..<2, 2..<pieces.count - 1] : [pieces.indices]
      let targets =
        job == .words ? [[index], [1]] : [job == .severalLabels && index > 0 ? [0, index] : [index]]
      return .init(source: index, pieces: pieces, runs: runs, targets: targets)
    }
    let head = DenseLayer(
      weights: Self.random(3 * network.width, stream: 0).map { job == .words ? $0 / 3 : $0 },
      bias: Self.random(3, stream: 1), precision: .float32)
    return FineTuningProblem(
      network: network, examples: examples, head: head, scalesToUnitLength: job != .words,
      loss: CrossEntropy(
        isMultiLabel: job == .severalLabels, labelWeights: [1, 2, 0.5],
        costs: job == .words ? [3, 1, 1] : nil))
  }

  private func branch(_ problem: FineTuningProblem, layers: Int, dropout: Double, cacheSize: Int = 1 << 20)
    -> TrainableBranch
  {
    TrainableBranch(
      TunedWeights(layers: problem.network.layers.suffix(layers), head: problem.head), problem: problem,
      frozen: FrozenStates(of: problem, depth: TinyEncoder.layerCount - layers, byteLimit: cacheSize),
      dropout: dropout, seed: 1)
  }

  /// Each block of parameters is moved along its own gradient, and in a random direction.
  @Test(arguments: Job.allCases)
  func gradientsMatchFiniteDifferences(job: Job) throws {
    let branch = branch(try problem(job), layers: 2, dropout: 0.2)
    let pass = branch.pass(over: [0, 1, 2], seed: 5)
    let gradients = (pass.layerGradients + pass.headGradients).map { gradient in
      let weights = gradient.parameters.values.rows(gradient.rows)
      let slopes = MatrixView(rowCount: weights.rowCount, columnCount: weights.columnCount)
      gradient.compute(slopes)
      return (weights: weights, slopes: Array(slopes.elements))
    }
    #expect(gradients.count == 2 * 12 + 2)
    for (index, (weights, slopes)) in gradients.enumerated() {
      let original = Array(weights.elements)
      let length = slopes.reduce(0) { $0 + $1 * $1 }.squareRoot()
      #expect(length > 0.005)
      for var direction in [slopes, Self.random(slopes.count, stream: 10 + index)] {
        direction.withVectorView { $0.scaleToUnitLength() }
        let losses = [Float(0.01), -0.01].map { step in
          weights.elements.assign(zip(original, direction).map { $0 + step * $1 })
          return branch.pass(over: [0, 1, 2], seed: 5).loss
        }
        let expected = zip(slopes, direction).map(*).reduce(0, +)
        #expect(abs(Float(losses[0] - losses[1]) / 0.02 - expected) < 2e-4 + 0.002 * length)
      }
      weights.elements.assign(original)
    }
  }

  @Test(arguments: [1, 2])
  func theForwardPassIsTheStoredNetworks(layers: Int) throws {
    let problem = try problem(.oneLabel)
    let branch = branch(problem, layers: layers, dropout: 0)
    #expect(
      branch.descend(along: branch.pass(over: [0, 1, 2], seed: 0), number: 1, rate: 0.05, headRate: 0.05))
    let tuned = branch.stored
    var network = problem.network
    network.branch = tuned.layers
    var workspace = Transformer.Workspace()
    let vector = MatrixView(rowCount: 1, columnCount: network.width)
    network.run([problem.examples[1].pieces], depth: 2, in: &workspace) { depth, states in
      for row in 0..<states.rowCount where depth == 2 {
        vector[0].add(states[row].part(network.width..<network.stateWidth))
      }
    }
    vector[0].scaleToUnitLength()
    let scores = tuned.scores(of: vector)
    let errors = MatrixView(rowCount: 1, columnCount: 3)
    let expected = problem.loss.value(of: scores[0], targets: [1], errors: errors[0], times: 1)
    #expect(abs(Float(branch.pass(over: [1], seed: 0).loss) - expected) < 2e-3)
  }

  @Test func keepingFrozenStatesChangesNoResult() throws {
    let problem = try problem(.oneLabel)
    let losses = [0, 200, 1 << 20].map { size in
      let branch = branch(problem, layers: 1, dropout: 0.1, cacheSize: size)
      return [[0, 1, 2], [2, 0, 1]].map { branch.pass(over: $0, seed: 3).loss }
    }
    #expect(losses.allSatisfy { zip($0, losses[0]).allSatisfy { abs($0 - $1) < 1e-5 } })
  }

  @Test func aWeightThatIsNoNumberIsNoticed() throws {
    let branch = branch(try problem(.oneLabel), layers: 1, dropout: 0)
    #expect(!branch.descend(along: branch.pass(over: [0], seed: 0), number: 1, rate: .infinity, headRate: 1))
  }
}
