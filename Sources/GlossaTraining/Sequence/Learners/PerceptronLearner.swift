import Glossa

/// The averaged structured perceptron (Collins, 2002), with a margin.
///
/// Where the best path, with every wrong state given a head start, is not the true one, the weights move by
/// the difference between the two paths' features. The tagger gets the mean of the weights over all steps.
final class PerceptronLearner: SequenceLearner {
  let problem: TaggingProblem
  let lattice: Lattice
  let usualTemperature: Float

  private let sample: FeatureSample
  private let common: CommonWeights
  /// The weights of the other features.
  private let matrix: AveragedMatrix
  private let transitions: Transitions
  /// Each change to `transitions` times its step, as in `AveragedMatrix`.
  private let stamped: Transitions
  private let costs: MutableBuffer<Float>

  init(_ problem: TaggingProblem, recipe: TaggerRecipe, generator: SeededGenerator) {
    self.problem = problem
    lattice = Lattice(stride: problem.stride)
    usualTemperature = recipe.margin / 3
    common = CommonWeights(featureCount: problem.features.featureCount, stride: problem.stride)
    sample = FeatureSample(
      problem.features, dropout: recipe.dropout, generator: generator, commonCount: common.rowCount)
    matrix = AveragedMatrix(rowCount: problem.features.featureCount, stride: problem.stride)
    transitions = Transitions(problem.tags.states)
    stamped = Transitions(problem.tags.states)
    costs = problem.costs(for: recipe)
  }

  func learn(from sentence: Int) -> Bool {
    let truth = problem.tags.path(over: sample.load(sentence, dropping: true))
    lattice.reset(length: truth.count)
    let scores = lattice.scores
    matrix.weights.prefetch(sample.all)
    common.addRows(of: sample, to: scores)
    matrix.weights.addRows(of: sample, to: scores)
    applyCostAugmentation(truth, dropoutScale: sample.dropoutScale, costs: costs)
    let path = lattice.bestPath(transitions)
    defer { matrix.advance() }
    guard !path.elementsEqual(truth) else { return false }
    let edge = transitions.edge
    var right = edge
    var wrong = edge
    for token in 0...truth.count {
      let isEnd = token == truth.count
      let nextRight = isEnd ? edge : Int(truth[token])
      let nextWrong = isEnd ? edge : Int(path[token])
      if right != wrong || nextRight != nextWrong {
        change(from: right, to: nextRight, by: 1)
        change(from: wrong, to: nextWrong, by: -1)
      }
      if nextRight != nextWrong {
        common.update(sample.common[token], right: truth[token], wrong: path[token], step: matrix.step)
        matrix.update(sample[token], right: truth[token], wrong: path[token])
      }
      right = nextRight
      wrong = nextWrong
    }
    return true
  }

  func finishPass() { matrix.finishPass() }

  private func change(from: Int, to: Int, by amount: Float) {
    transitions[from, to] += amount
    stamped[from, to] += amount * Float(matrix.step)
  }

  var settledTransitions: Transitions {
    Transitions(stateCount: transitions.stateCount) { from, to in
      let score = transitions[from, to]
      return score.isFinite ? score - stamped[from, to] / Float(matrix.step) : score
    }
  }

  func fillLattice(with sentence: Int) {
    let length = sample.load(sentence, dropping: false).count
    lattice.reset(length: length)
    matrix.sumMeanRows(of: sample, in: lattice.scores)
    common.addMeanRows(of: sample, step: matrix.step, to: lattice.scores)
  }

  func finish() -> (features: GrowingMatrix, vectors: VectorWeights?) {
    let weights = matrix.finish()
    common.addMeans(step: matrix.step, to: weights)
    return (weights, nil)
  }
}
