import Glossa
import Testing

@testable import GlossaTraining

/// The gradient of −log P(true path), against finite differences of a sum over every path.
struct CRFGradientTests {
  @Test(arguments: [["B-PER", "I-PER", "O", "B-LOC"], ["NOUN", "VERB", "NOUN", "ADV"], ["B-PER"]])
  func theGradientMatchesFiniteDifferences(tags: [String]) throws {
    let sentences = tags.count > 1 ? [tags] : [tags, ["O", "B-PER", "I-PER"]]
    let encoding = try TagEncoding(
      sentences, trainingCount: sentences.count, scheme: TagScheme(detectingIn: sentences))
    let truth = encoding.path(over: tags.indices)
    let learner = TransitionLearner(encoding.states, rate: 1)
    let transitions = learner.factors.transitions
    let states = 0..<transitions.stateCount
    let steps = (0...transitions.edge).flatMap { from in
      (0...transitions.edge).filter { transitions[from, $0].isFinite }.map { (from: from, to: $0) }
    }
    let lattice = Lattice(stride: transitions.stride)
    lattice.reset(length: tags.count)
    var generator = SeededGenerator(seed: 5)
    for step in steps { transitions[step.from, step.to] = Float(generator.normal()) }
    for token in tags.indices {
      for state in states { lattice.scores[token][state] = Float(generator.normal()) }
    }
    learner.factors.refresh()

    func score(_ path: [Int]) -> Double {
      let moves = zip([transitions.edge] + path, path + [transitions.edge]).map { transitions[$0, $1] }
      let visits = path.indices.map { lattice.scores[$0][path[$0]] }
      return (moves + visits).map(Double.init).reduce(0, +)
    }
    let paths = tags.reduce([[Int]()]) { paths, _ in paths.flatMap { path in states.map { path + [$0] } } }
    func slope(_ move: (Float) -> Void) -> Float {
      let losses = [Float(0.01), -0.02].map { change -> Double in
        move(change)
        return log(paths.map { exp(score($0)) }.reduce(0, +)) - score(truth.map(Int.init))
      }
      move(0.01)
      return Float((losses[0] - losses[1]) / 0.02)
    }

    let byScores = learner.addGradient(of: lattice, truth: truth)
    for token in tags.indices {
      for state in states {
        let expected = slope { lattice.scores[token][state] += $0 }
        #expect(abs(byScores[token][state] - expected) < 1e-3)
      }
    }
    for (from, to) in steps {
      let expected = slope { transitions[from, to] += $0 }
      #expect(abs(learner.slope(from: from, to: to) - expected) < 1e-3)
    }
    #expect(steps.contains { abs(learner.slope(from: $0.from, to: $0.to)) > 0.01 })
  }
}
