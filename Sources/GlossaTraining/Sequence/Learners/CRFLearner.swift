import Glossa

/// A linear-chain conditional random field (Lafferty et al., 2001). It minimizes
///
///     Σ −log P(true path | sentence) + l1 · ‖w‖₁ + l2 · ‖w‖² / 2
///
/// with wrong states raised by their costs inside P (Gimpel and Smith, 2010). Each sentence takes a gradient
/// step, at a rate for each feature that falls as AdaGrad's does (Duchi et al., 2011). The penalties are one
/// more term of the sum, whose proximal step ends each pass (Bertsekas, 2011). A dozen such passes generalize
/// as well as a hundred of L-BFGS. Where a sentence has alternative paths, its term is their weighted mean.
final class CRFLearner: SequenceLearner {
  let problem: TaggingProblem
  let lattice: Lattice
  let usualTemperature: Float = 1

  private let recipe: TaggerRecipe
  private let sample: FeatureSample
  private let weights: GrowingMatrix
  /// The sum of each feature's squared gradients.
  private let squares: MutableBuffer<Float>
  private let steps: TransitionLearner
  private let vectorWeights: VectorWeights?
  private let costs: MutableBuffer<Float>
  private let changes: MutableBuffer<GrowingMatrix.Entry>
  private var tokensSinceBatch = 0
  private let batchSize: Int

  /// A token whose true state lacks less than this much probability teaches too little to be worth the time.
  private static let negligibleError: Float = 0.01
  /// A smaller step earns a rare feature no weight for a state, which keeps its row short.
  private static let leastNewWeight: Float = 0.01
  /// States with less than this share of a token's error are left out of its step.
  private static let leastShare: Float = 0.01

  init(_ problem: TaggingProblem, recipe: TaggerRecipe, generator: SeededGenerator) {
    self.problem = problem
    self.recipe = recipe
    lattice = Lattice(stride: problem.stride)
    sample = FeatureSample(problem.features, dropout: recipe.dropout, generator: generator)
    weights = GrowingMatrix(rowCount: problem.features.featureCount, stride: problem.stride)
    squares = MutableBuffer(zeros: weights.rowCount)
    steps = TransitionLearner(problem.tags.states, rate: recipe.rate)
    vectorWeights = problem.vectors.map { VectorWeights($0, stride: problem.stride, generator: generator) }
    costs = problem.costs(for: recipe)
    changes = MutableBuffer(zeros: problem.stride)
    // Updating every transition costs as much as a few tokens do, and more with many states.
    batchSize = min(max(128, 4 * problem.stride), problem.features.tokenCount / 16)
  }

  func learn(from sentence: Int) -> Bool {
    let tokens = sample.load(sentence, dropping: true)
    let truth = problem.tags.path(over: tokens)
    addFeatureScores()
    applyCostAugmentation(truth, dropoutScale: sample.dropoutScale, costs: costs)
    vectorWeights?.addScores(of: tokens, to: lattice, dropping: true)
    let byScores = steps.addGradient(of: lattice, truth: truth)
    let alternatives = problem.alternatives[sentence] ?? []
    for path in alternatives { steps.moveTarget(from: truth, to: path, in: byScores) }
    var hasLearned = false
    for token in truth.indices {
      let gradient = byScores[token]
      let error = -(alternatives.isEmpty ? gradient[Int(truth[token])] : gradient.min() ?? 0)
      guard error > Self.negligibleError else { continue }
      descend(sample[token], gradient: gradient, error: error)
      hasLearned = true
    }
    vectorWeights?.addGradient(byScores)
    tokensSinceBatch += truth.count
    if tokensSinceBatch >= batchSize { finishBatch() }
    return hasLearned
  }

  func finishPass() {
    finishBatch()
    for feature in 0..<weights.rowCount where squares[feature] > 0 {
      let rate = recipe.rate * adaptiveShare(squares[feature])
      let cut = rate * recipe.l1
      let shrink = 1 / (1 + rate * recipe.l2)
      weights.forEachWeight(inRow: feature) { _, weight in
        weight = (weight - min(max(weight, -cut), cut)) * shrink
      }
    }
  }

  var settledTransitions: Transitions { steps.factors.transitions }

  func fillLattice(with sentence: Int) {
    let tokens = sample.load(sentence, dropping: false)
    addFeatureScores()
    vectorWeights?.addScores(of: tokens, to: lattice, dropping: false)
  }

  func finish() -> (features: GrowingMatrix, vectors: VectorWeights?) { (weights, vectorWeights) }

  private func addFeatureScores() {
    lattice.reset(length: sample.length)
    weights.addRows(of: sample, to: lattice.scores)
  }

  /// Takes a step on one token's features, in the few states that hold most of the gradient.
  private func descend(_ features: UnsafeBufferPointer<UInt32>, gradient: VectorView, error: Float) {
    let changes = changes.start
    let squares = squares.start
    let weights = weights
    let fullRate = recipe.rate
    let least = Self.leastShare * error
    let leastNewWeight = Self.leastNewWeight
    var count: Int = 0
    var square: Float = 0
    for state in 0..<lattice.stride {
      changes[count] = GrowingMatrix.Entry(column: UInt32(truncatingIfNeeded: state), value: gradient[state])
      count &+= gradient[state].magnitude > least ? 1 : 0
    }
    for index in 0..<count { square += changes[index].value * changes[index].value }
    for feature in features { squares[Int(feature)] += square }
    for feature in features {
      let rate = fullRate * adaptiveShare(squares[Int(feature)])
      for change in UnsafeBufferPointer(start: changes, count: count) {
        weights.add(-rate * change.value, toRow: feature, column: change.column, least: leastNewWeight)
      }
    }
  }

  private func finishBatch() {
    steps.descend()
    vectorWeights?.descend(rate: recipe.vectorRate)
    tokensSinceBatch = 0
  }
}

/// AdaGrad's share of the learning rate for a weight whose squared gradients add up to `squares`.
@inline(__always)
func adaptiveShare(_ squares: Float) -> Float { 1 / (squares + 0.1).squareRoot() }
