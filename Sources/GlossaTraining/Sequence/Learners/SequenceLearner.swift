import Glossa

/// What a sequence learner learns from.
struct TaggingProblem {
  let features: FeatureCorpus
  let tags: TagEncoding
  var vectors: TokenVectors?
  /// For the sentences whose tags are uncertain, the paths that take a share of the probability from `tags`.
  var alternatives: [Int: [WeightedPath]] = [:]

  var stride: Int { TokenScorer.stride(for: tags.states.count) }
}

/// A sentence's states, with their probability.
struct WeightedPath {
  let states: [UInt32]
  let weight: Float
}

/// What gives the scores of a problem's sentences.
protocol SequenceScorer {
  var problem: TaggingProblem { get }
  var lattice: Lattice { get }

  /// The transitions that the tagger would have if training ended now.
  var settledTransitions: Transitions { get }

  /// Fills the lattice with the scores that the tagger would give a sentence if training ended now.
  func fillLattice(with sentence: Int)

  /// The temperature that suits the scores where no held-out data can tell.
  var usualTemperature: Float { get }
}

/// A learner of a tagger's weights. Perceptrons and CRFs differ in how they learn, not in what.
protocol SequenceLearner: SequenceScorer, OnlineLearner {
  /// Ends training, and returns the features' weights, and the vectors' if there are any.
  func finish() -> (features: GrowingMatrix, vectors: VectorWeights?)
}

extension SequenceLearner {
  /// Counts the right tokens, or the right spans in a way that makes the share their F1.
  func tally(on sentences: [Int]) -> Tally {
    let transitions = settledTransitions
    let tags = problem.tags
    var tally = Tally()
    for sentence in sentences {
      fillLattice(with: sentence)
      let path = lattice.bestPath(transitions)
      let truth = tags.path(over: problem.features.tokens(of: sentence))
      if tags.states.scheme.marksSpans {
        let spans = tags.states.spans(along: path)
        tally.right += 2 * spans.count { path[$0.tokens].elementsEqual(truth[$0.tokens]) }
        tally.total += spans.count + tags.spanCounts[sentence]
      } else {
        tally.right += zip(path, truth).count(where: ==)
        tally.total += path.count
      }
    }
    return tally
  }

  /// Scales the lattice's scores by `dropoutScale`, and raises each wrong state's by its cost, so that the true path
  /// has to win by a margin.
  func applyCostAugmentation(
    _ truth: UnsafeBufferPointer<UInt32>, dropoutScale: Float, costs: MutableBuffer<Float>
  ) {
    let all = lattice.scores
    for token in truth.indices {
      let scores = all[token]
      let right = dropoutScale * scores[Int(truth[token])]
      scores.scale(by: dropoutScale, adding: costs.vector)
      scores[Int(truth[token])] = right
    }
  }
}

extension TaggingProblem {
  /// What it costs to choose each state wrongly. Missing a span costs more than the other mistakes, since new
  /// text has more unknown names than training text has, and a tagger would otherwise be too shy of them.
  func costs(for recipe: TaggerRecipe) -> MutableBuffer<Float> {
    let costs = MutableBuffer<Float>(zeros: stride)
    costs.elements.update(repeating: recipe.margin)
    if let outside = tags.states.outside { costs[outside] *= recipe.missCost }
    return costs
  }
}

extension VectorView {
  /// self = factor · self + other, for a row of a lattice. The compiler's own vector loop suits only longer rows.
  @inline(__always)
  fileprivate func scale(by factor: Float, adding other: VectorView) {
    for first in Swift.stride(from: 0, to: count, by: 8) {
      let eight = UnsafeRawPointer(start + first).loadUnaligned(as: SIMD8<Float>.self)
      let added = UnsafeRawPointer(other.start + first).loadUnaligned(as: SIMD8<Float>.self)
      UnsafeMutableRawPointer(start + first).storeBytes(of: factor * eight + added, as: SIMD8<Float>.self)
    }
  }
}
