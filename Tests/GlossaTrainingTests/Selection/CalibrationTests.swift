import Glossa
import GlossaCorpora
import Testing

@testable import GlossaTraining

/// Each calibration is fitted to labels that were drawn with known probabilities, and must find those again.
struct CalibrationTests {
  private let labelCount = 3

  /// The mean gap between the true probabilities and those that calibration makes of scores with these labels.
  private func gap(scores: [[Float]], truth: [[Double]], labels: [[Int]], scale: ScoreScale) throws -> Double
  {
    let isMultiLabel = labels.contains { $0.count > 1 }
    let training = toyTexts(labelCount: labelCount, labelsPerText: isMultiLabel ? 2 : 1)
    let heldOut = labels.enumerated().map { LabeledText(text: "t\($0)", labels: $1.map { "label\($0)" }) }
    let task = try ClassificationTask(
      training, validation: Corpus(heldOut), classWeights: nil, seed: 0, heldOutCount: .max)
    let result = ValidationResult(scores: MutableBuffer(Array(scores.joined())), scale: scale, task: task)
    let found = result.predictions().flatMap(\.distribution)
    return zip(found, truth.joined()).map { abs(Double($0) - $1) }.reduce(0, +) / Double(found.count)
  }

  private func randomScores(count: Int, using generator: inout SeededGenerator) -> [[Float]] {
    (0..<count).map { _ in (0..<labelCount).map { _ in Float(generator.normal()) } }
  }

  @Test(arguments: [0.4, 2.5], [ScoreScale.margins, .logProbabilities])
  func softmaxFindsTheTrueProbabilities(inverseTemperature: Double, scale: ScoreScale) throws {
    var generator = SeededGenerator(seed: 1)
    let scores = randomScores(count: 4000, using: &generator)
    let truth = scores.map { row -> [Double] in
      let odds = row.map { exp(inverseTemperature * Double($0)) }
      return odds.map { $0 / odds.reduce(0, +) }
    }
    let labels = truth.map { shares -> [Int] in
      let draw = generator.uniform()
      return [draw < shares[0] ? 0 : draw < shares[0] + shares[1] ? 1 : 2]
    }
    #expect(try gap(scores: scores, truth: truth, labels: labels, scale: scale) < 0.015)
  }

  @Test(arguments: [0.7, 3.0]) func sigmoidsFindTheTrueProbabilities(slope: Double) throws {
    var generator = SeededGenerator(seed: 2)
    let scores = randomScores(count: 4000, using: &generator)
    let truth = scores.map { row in row.map { 1 / (1 + exp(0.5 - slope * Double($0))) } }
    let labels = truth.map { shares in shares.indices.filter { generator.uniform() < shares[$0] } }
    #expect(try gap(scores: scores, truth: truth, labels: labels, scale: .margins) < 0.015)
  }

  @Test(arguments: [TaggerAlgorithm.perceptron, .crf])
  func aTaggerIsAsSureAsItsTagsAreRegular(algorithm: TaggerAlgorithm) throws {
    var generator = SeededGenerator(seed: 3)
    let nouns = ["book", "light", "play", "walk", "fish", "watch"]
    let sentences = (0..<900).map { number -> TaggedSentence in
      let tag = generator.uniform() < 0.75 ? "NOUN" : "VERB"
      return TaggedSentence(
        tokens: ["w\(number)", "so", "so", nouns[number % 6]], tags: ["X", "X", "X", tag])
    }
    let tagger = try TaggerTrainer(algorithm: algorithm).train(on: Corpus(sentences))
    let shares = nouns.map { noun -> Double in
      let token = tagger.prediction(forTokens: ["new", "so", "so", noun]).tokens[3]
      return token.tag == "NOUN" ? token.probability : 1 - token.probability
    }
    withKnownIssue("A perceptron's margins are not log odds, and one temperature leaves it too sure here.") {
      #expect(abs(shares.reduce(0, +) / 6 - 0.75) < 0.07)
    } when: {
      algorithm == .perceptron
    }
  }

  @Test(arguments: [Float(0.5), 4]) func aTaggersTemperatureUndoesAKnownScale(scale: Float) throws {
    var generator = SeededGenerator(seed: 4)
    let logOdds = (0..<6000).map { _ in Float(1.5 * generator.normal()) }
    let tags = logOdds.map { [generator.uniform() < Double(sigmoid($0)) ? "B" : "A"] }
    let features = try FeatureCorpus(
      tags.map { _ in ["word"] }, templates: .standard, gazetteer: nil, monitor: ProgressMonitor())
    let encoding = try TagEncoding(tags, trainingCount: tags.count, scheme: TagScheme(.plain))
    let learner = KnowingLearner(
      TaggingProblem(features: features, tags: encoding), leads: logOdds.map { scale * $0 },
      state: Int(encoding.path(over: features.tokens(of: try #require(tags.firstIndex(of: ["B"]))))[0]))
    let temperature = fittedTemperature(
      of: [learner], on: [DataPart(training: [], heldOut: Array(tags.indices))])
    #expect(abs(temperature / scale - 1) < 0.08)
  }
}

/// Gives one state a fixed lead in each sentence of one token.
private final class KnowingLearner: SequenceLearner {
  let problem: TaggingProblem
  let lattice: Lattice
  let usualTemperature: Float = 1
  private let leads: [Float]
  private let state: Int

  init(_ problem: TaggingProblem, leads: [Float], state: Int) {
    self.problem = problem
    self.leads = leads
    self.state = state
    lattice = Lattice(stride: problem.stride)
  }

  var settledTransitions: Transitions { Transitions(problem.tags.states) }

  func fillLattice(with sentence: Int) {
    lattice.reset(length: 1)
    lattice.scores(at: 0)[state] = leads[sentence]
  }

  func learn(from sentence: Int) -> Bool { false }
  func finishPass() {}

  func finish() -> (features: GrowingMatrix, vectors: VectorWeights?) {
    (AveragedMatrix(rowCount: 1, stride: problem.stride).finish(), nil)
  }
}
