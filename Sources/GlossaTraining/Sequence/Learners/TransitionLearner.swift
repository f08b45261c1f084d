import Glossa

/// A CRF's transitions. Their gradient is gathered over a batch of sentences, since every step changes them all.
final class TransitionLearner {
  let factors: Transitions.Factors

  private let rate: Float
  /// By [from][to]: the expected steps, each divided by its factor.
  private let expected: MutableBuffer<Float>
  /// The rest of the gradient, and the sums of its squares, laid out as `Transitions.scores`.
  private let gradient: MutableBuffer<Float>
  private let squares: MutableBuffer<Float>
  private let allowedSteps: [(from: Int, to: Int)]

  init(_ states: TagStates, rate: Float) {
    let transitions = Transitions(states)
    let ends = 0...transitions.edge
    factors = Transitions.Factors(transitions, temperature: 1)
    self.rate = rate
    expected = MutableBuffer(zeros: transitions.stride * transitions.stride)
    gradient = MutableBuffer(zeros: ends.count * ends.count)
    squares = MutableBuffer(zeros: gradient.count)
    allowedSteps = ends.flatMap { from in
      ends.filter { transitions[from, $0] > -.infinity }.map { (from, $0) }
    }
  }

  /// Adds the expected steps of a lattice whose marginals are found, less the true steps.
  func addGradient(of lattice: Lattice, truth: UnsafeBufferPointer<UInt32>) {
    let edge = factors.transitions.edge
    let (first, last) = (lattice.marginals(at: 0), lattice.marginals(at: truth.count - 1))
    lattice.addExpectedSteps(to: expected.start, least: 1e-4)
    for state in 0..<edge {
      gradient[edge * (edge + 1) + state] += first[state]
      gradient[state * (edge + 1) + edge] += last[state]
    }
    var previous = edge
    for state in truth {
      gradient[previous * (edge + 1) + Int(state)] -= 1
      previous = Int(state)
    }
    gradient[previous * (edge + 1) + edge] -= 1
  }

  /// Takes a step against the gradient, and starts a new batch.
  func descend() {
    let transitions = factors.transitions
    let edge = transitions.edge
    for (from, to) in allowedSteps {
      let index = from * (edge + 1) + to
      var slope = gradient[index]
      if from != edge, to != edge { slope += expected[from * transitions.stride + to] * factors[from, to] }
      guard slope.magnitude > 1e-3 else { continue }
      squares[index] += slope * slope
      transitions[from, to] -= rate * adaptiveShare(squares[index]) * slope
    }
    expected.clear()
    gradient.clear()
    factors.refresh()
  }
}
