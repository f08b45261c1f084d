import Glossa
import GlossaTestSupport
import Testing

@testable import GlossaTraining

struct FineTuningSessionTests {
  /// Forty examples, of which the first run learns thirty.
  private func session(rate: Double, seconds: Double? = nil) throws -> FineTuningSession {
    let encoder = try #require(TunableEncoder(TinyEncoder.encoder()))
    let tokenizer = encoder.embedder.tokenizer
    let examples = DistantWords.sample(count: 40).enumerated().map { index, sentence in
      FineTuningProblem.Example(
        source: index, pieces: tokenizer.addingSpecialTokens(to: tokenizer.pieces(of: sentence.text)[...]),
        runs: [0..<8], targets: [[sentence.moods.first ? 0 : 1]])
    }
    let head = DenseLayer(weights: [Float](repeating: 0, count: 2 * TinyEncoder.width), bias: [0, 0])
    let problem = FineTuningProblem(
      network: encoder.network, examples: examples, head: head, scalesToUnitLength: true,
      loss: CrossEntropy(labelWeights: [1, 1]))
    var recipe = FineTuningRecipe(
      for: .texts, exampleCount: 30, network: encoder.network, options: .forTinyEncoder(epochs: 6))
    recipe.learningRate = rate
    return FineTuningSession(
      problem, recipe: recipe, trainingSources: Array(0..<30),
      memory: try MemoryBudget(network: encoder.network, tunedLayers: 2, vectorCount: 0),
      time: TimeBudget(seconds: seconds), seed: 0, monitor: ProgressMonitor())
  }

  @Test func aRunGivesItsWeightsHalfwayAndAtTheEnd() throws {
    var session = try session(rate: 0.003)
    let checkpoints = try session.checkpoints(reserving: 0)
    #expect(checkpoints.map(\.epochs) == [3, 6] && session.warnings.isEmpty)
    let last = try #require(checkpoints.last)
    #expect(try Array(session.completed(last).head.bias) != Array(last.weights.head.bias))
  }

  @Test func aLossThatRisesIsTriedAgainAtALowerRate() throws {
    var session = try session(rate: 0.4)
    let checkpoint = try #require(try session.checkpoints(reserving: 0).last)
    #expect(session.choice(of: checkpoint, weight: 1).learningRate < 0.4)
    #expect(session.warnings.map(\.description).contains { $0.contains("lowered") })
  }

  @Test(arguments: [1e4, 1e38])
  func aLossThatAlwaysDivergesGivesNoWeights(rate: Double) throws {
    var session = try session(rate: rate)
    #expect(try session.checkpoints(reserving: 0).isEmpty)
    #expect(session.warnings.map(\.settings) == [["learningRate"]])
  }

  @Test func theTimeForJudgingIsSetAside() throws {
    var session = try session(rate: 0.003, seconds: 1000)
    #expect(try session.checkpoints(reserving: 1000).isEmpty)
    #expect(session.warnings.map(\.settings) == [["seconds"]])
  }
}
