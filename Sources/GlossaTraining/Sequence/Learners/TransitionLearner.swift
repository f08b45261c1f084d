import Glossa

/// A CRF's transitions. Their gradient is gathered over a batch of sentences, since every step changes them all.
final class TransitionLearner {
  let factors: Transitions.Factors

  private let rate: Float
  /// By [from][to]: the expected steps, each divided by its factor.
  private let expected: MatrixView
  /// The rest of the gradient, and the sums of its squares, laid out as `Transitions.scores`.
  private let gradient: MatrixView
  private let squares: MatrixView
  private let allowedSteps: [(from: Int, to: Int)]

  init(_ states: TagStates, rate: Float) {
    let transitions = Transitions(states)
    let ends = 0...transitions.edge
    factors = Transitions.Factors(transitions, temperature: 1)
    self.rate = rate
    expected = MatrixView(rowCount: transitions.stride, columnCount: transitions.stride)
    gradient = MatrixView(rowCount: ends.count, columnCount: ends.count)
    squares = MatrixView(rowCount: ends.count, columnCount: ends.count)
    allowedSteps = ends.flatMap { from in
      ends.filter { transitions[from, $0] > -.infinity }.map { (from, $0) }
    }
  }

  /// Adds the gradient of −log P(`truth`) by the transitions: the expected steps, less the true ones.
  ///
  /// - Returns: The gradient by the lattice's scores: each state's probability, less 1 if it is the true
  ///   state. It takes the place of the lattice's marginals.
  func addGradient(of lattice: Lattice, truth: UnsafeBufferPointer<UInt32>) -> MatrixView {
    let edge = factors.transitions.edge
    lattice.findMarginals(factors)
    lattice.addExpectedSteps(to: expected, least: 1e-4)
    let marginals = lattice.marginals
    let gradient = gradient
    let first = marginals[0]
    let last = marginals[truth.count - 1]
    for state in 0..<edge {
      gradient[edge][state] += first[state]
      gradient[state][edge] += last[state]
    }
    var previous = edge
    for token in truth.indices {
      let state = Int(truth[token])
      gradient[previous][state] -= 1
      marginals[token][state] -= 1
      previous = state
    }
    gradient[previous][edge] -= 1
    return marginals
  }

  /// Corrects what `addGradient` did, for a target that gives part of the true path's probability to another.
  func moveTarget(from truth: UnsafeBufferPointer<UInt32>, to other: WeightedPath, in byScores: MatrixView) {
    func add(_ amount: Float, along path: some Sequence<UInt32>) {
      var previous = factors.transitions.edge
      for (token, state) in path.lazy.map(Int.init).enumerated() {
        gradient[previous][state] += amount
        byScores[token][state] += amount
        previous = state
      }
      gradient[previous][factors.transitions.edge] += amount
    }
    add(other.weight, along: truth)
    add(-other.weight, along: other.states)
  }

  /// The batch's gradient by the score of one step.
  @inline(__always)
  func slope(from: Int, to: Int) -> Float {
    let edge = gradient.rowCount - 1
    guard from != edge, to != edge else { return gradient[from][to] }
    return gradient[from][to] + expected[from][to] * factors[from, to]
  }

  /// Takes a step against the gradient, and starts a new batch.
  func descend() {
    let transitions = factors.transitions
    for (from, to) in allowedSteps {
      let slope = slope(from: from, to: to)
      guard slope.magnitude > 1e-3 else { continue }
      squares[from][to] += slope * slope
      transitions[from, to] -= rate * adaptiveShare(squares[from][to]) * slope
    }
    expected.elements.fill(with: 0)
    gradient.elements.fill(with: 0)
    factors.refresh()
  }
}
