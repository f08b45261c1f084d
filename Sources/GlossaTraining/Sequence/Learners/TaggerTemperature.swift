import Glossa

/// What to divide the scores by, so that the held-out tokens' true states are as probable as they can be.
func fittedTemperature(of learners: [any SequenceScorer], on parts: [DataPart]) -> Float {
  let usual = learners[0].usualTemperature
  let measured = parts.indices.filter { !parts[$0].heldOut.isEmpty }
  // One number needs few tokens, and each costs time with the square of the number of states.
  let tokenLimit = max(2000, min(10_000, 400_000 / learners[0].problem.stride)) / max(1, measured.count)
  let samples = measured.map {
    HeldOutScores(of: learners[$0], on: parts[$0].heldOut, tokenLimit: tokenLimit)
  }
  let fitted = scale(
    minimizing: { temperature in
      // The usual value counts as a few tokens' evidence, and so decides where there is none.
      samples.reduce(10 * pow(log(temperature / Double(usual)), 2)) { $0 + $1.loss(at: Float(temperature)) }
    }, in: Double(usual) / 8...Double(usual) * 8)
  return Float(fitted)
}

/// A learner's lattices for some held-out sentences, kept to be tried at several temperatures.
private struct HeldOutScores {
  private let transitions: Transitions
  private var sentences: [Sentence] = []

  private struct Sentence {
    /// The true path, and its alternatives if it has any.
    let paths: [WeightedPath]
    let scores: [Float]
  }

  init(of learner: any SequenceScorer, on heldOut: [Int], tokenLimit: Int) {
    transitions = learner.settledTransitions
    let features = learner.problem.features
    let step = 1 + heldOut.reduce(0) { $0 + features.tokens(of: $1).count } / tokenLimit
    for sentence in stride(from: 0, to: heldOut.count, by: step).map({ heldOut[$0] }) {
      learner.fillLattice(with: sentence)
      let others = learner.problem.alternatives[sentence] ?? []
      let truth = WeightedPath(
        states: Array(learner.problem.tags.path(over: features.tokens(of: sentence))),
        weight: others.reduce(1) { $0 - $1.weight })
      sentences.append(Sentence(paths: [truth] + others, scores: Array(learner.lattice.scores.elements)))
    }
  }

  /// Σ −log P(true state) over the tokens.
  func loss(at temperature: Float) -> Double {
    let factors = Transitions.Factors(transitions, temperature: temperature)
    let losses = Parallel.mapBlocks(of: sentences.count, size: 64) { block in
      let lattice = Lattice(stride: transitions.stride)
      var loss = 0.0
      for sentence in sentences[block] {
        lattice.reset(length: sentence.paths[0].states.count)
        lattice.scores.elements.assign(sentence.scores)
        lattice.findMarginals(factors)
        for path in sentence.paths {
          // The floor keeps a few wrongly tagged tokens from making every probability timid.
          for (token, state) in path.states.enumerated() where state != TagEncoding.unknown {
            loss -= Double(path.weight * logf(lattice.marginals(at: token)[Int(state)] + 1e-3))
          }
        }
      }
      return loss
    }
    return losses.reduce(0, +)
  }
}
