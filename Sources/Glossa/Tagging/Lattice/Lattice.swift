import CKernels

/// One sentence's scores for every token and state, and the searches over them. It is scratch memory for one
/// thread, which perceptrons, CRFs and trained taggers all use.
///
/// Call `reset(length:)`, add to `scores(at:)`, then search. Views are valid until the next `reset`.
package final class Lattice {
  /// The floats between one token's row and the next.
  package let stride: Int
  @exclusivity(unchecked) package private(set) var length = 0

  private enum Table: Int, CaseIterable { case scores, work, backward, marginals }

  @exclusivity(unchecked) private var tables = MutableBuffer<Float>(zeros: 0)
  @exclusivity(unchecked) private var bestStates = MutableBuffer<UInt32>(zeros: 0)

  package init(stride: Int) { self.stride = stride }

  /// The most tokens that there is memory for.
  var capacity: Int { bestStates.count }

  /// Starts a sentence of at least one token, with every score zero.
  package func reset(length: Int) {
    if length > bestStates.count {
      bestStates = MutableBuffer(uninitializedCount: max(length, 64))
      tables = MutableBuffer(uninitializedCount: Table.allCases.count * bestStates.count * stride)
    }
    self.length = length
    row(0, of: .scores).initialize(repeating: 0, count: length * stride)
  }

  /// A row of scores for each token.
  package var scores: MatrixView { matrix(.scores) }

  package func scores(at token: Int) -> VectorView {
    VectorView(start: row(token, of: .scores), count: stride)
  }

  /// The allowed path with the highest score, by Viterbi's algorithm.
  ///
  /// - Complexity: O(tokens × states²).
  package func bestPath(_ transitions: Transitions) -> UnsafeBufferPointer<UInt32> {
    var chain = transitions.chain
    glossa_best_path(&chain, constrainedScores(transitions), length, bestStates.start)
    // Only scores that are not numbers lead into the padding.
    let last = UInt32(transitions.stateCount - 1)
    for token in 0..<length { bestStates[token] = min(bestStates[token], last) }
    return UnsafeBufferPointer(start: bestStates.start, count: length)
  }

  /// Runs the forward-backward algorithm. Its results last until the next search.
  package func findMarginals(_ factors: Transitions.Factors) {
    let work = constrainedScores(factors.transitions)
    for token in 0..<length {
      glossa_score_factors(
        work + token * stride, stride, factors.inverseTemperature, -22, work + token * stride)
    }
    var chain = factors.chain
    glossa_marginals(&chain, work, length, row(0, of: .backward), row(0, of: .marginals))
  }

  /// The probability of each state at a token.
  package func marginals(at token: Int) -> VectorView {
    VectorView(start: row(token, of: .marginals), count: stride)
  }

  /// The same, as a row for each token.
  package var marginals: MatrixView { matrix(.marginals) }

  /// The probability that the tokens in `tokens` have the states that `path` gives them.
  package func probability(
    of path: UnsafeBufferPointer<UInt32>, over tokens: Range<Int>, _ factors: Transitions.Factors
  ) -> Float {
    var probability = marginals(at: tokens.lowerBound)[Int(path[tokens.lowerBound])]
    for token in tokens.dropFirst() {
      let from = Int(path[token - 1])
      let to = Int(path[token])
      probability *= factors[from, to] * row(token, of: .work)[to] / row(token - 1, of: .backward)[from]
    }
    return probability > 0 ? min(probability, 1) : 0
  }

  /// Draws a path with the probability that the lattice gives it, once the marginals are found.
  func randomPath(_ factors: Transitions.Factors, using generator: inout SeededGenerator) -> [UInt32] {
    var weights = Array(marginals(at: 0).prefix(factors.transitions.stateCount))
    var state = generator.index(weightedBy: weights)
    var path = [UInt32(state)]
    for token in 1..<length {
      for next in weights.indices { weights[next] = factors[state, next] * row(token, of: .work)[next] }
      state = generator.index(weightedBy: weights)
      path.append(UInt32(state))
    }
    return path
  }

  /// Adds how often each step is expected, divided by its factor, to `counts`: `stride` rows of `stride`.
  /// Steps from states no more probable than `least` are left out.
  package func addExpectedSteps(to counts: MatrixView, least: Float) {
    precondition(counts.rowCount == stride && counts.stride == stride, "shapes differ")
    glossa_count_transitions(
      row(0, of: .work), row(0, of: .backward), row(0, of: .marginals), length, stride, least, counts.start)
  }

  private func constrainedScores(_ transitions: Transitions) -> UnsafeMutablePointer<Float> {
    let work = row(0, of: .work)
    work.initialize(from: row(0, of: .scores), count: length * stride)
    transitions.constrain(work, length: length)
    return work
  }

  private func matrix(_ table: Table) -> MatrixView {
    MatrixView(tables, columnCount: stride).rows(table.rawValue * length..<(table.rawValue + 1) * length)
  }

  private func row(_ token: Int, of table: Table) -> UnsafeMutablePointer<Float> {
    tables.start + (table.rawValue * length + token) * stride
  }
}
