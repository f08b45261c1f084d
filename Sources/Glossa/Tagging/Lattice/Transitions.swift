import CKernels

/// What it is worth to go from each state of a lattice to each other, and to start and end in each.
///
/// Forbidden steps score −∞. Trainers change the scores in place; a model's are only read.
package final class Transitions: @unchecked Sendable {
  /// The lists that let kernels skip the forbidden parts of one direction of the matrix.
  private struct Pattern {
    let blockStarts: StoredArray<UInt32>
    let rows: StoredArray<UInt32>
    let spans: StoredArray<UInt8>

    init(of matrix: MatrixView, where isWanted: (_ row: Int) -> Bool = { _ in true }) {
      var blockStarts: [UInt32] = [0]
      var rows: [UInt32] = []
      for block in Swift.stride(from: 0, to: matrix.columnCount, by: 8) {
        for row in 0..<matrix.rowCount where isWanted(row) {
          if matrix[row].part(block..<block + 8).contains(where: { $0 > -.infinity }) {
            rows.append(UInt32(row))
          }
        }
        blockStarts.append(UInt32(rows.count))
      }
      let lists = zip(blockStarts, blockStarts.dropFirst()).map { rows[Int($0)..<Int($1)] }
      spans = StoredArray(
        lists.indices.map { block in UInt8(lists[block...].prefix(4).prefix { $0 == lists[block] }.count) })
      self.blockStarts = StoredArray(blockStarts)
      self.rows = StoredArray(rows)
    }

    /// The view that kernels take, of values with these forbidden parts.
    func view(of values: UnsafePointer<Float>) -> glossa_state_matrix {
      glossa_state_matrix(
        values: values, block_starts: blockStarts.buffer.baseAddress, rows: rows.buffer.baseAddress,
        spans: spans.buffer.baseAddress)
    }
  }

  /// One direction of the matrix.
  private struct Matrix {
    let values: MutableBuffer<Float>
    let pattern: Pattern

    init(stride: Int, score: (_ row: Int, _ column: Int) -> Float) {
      values = MutableBuffer(uninitializedCount: stride * stride)
      for row in 0..<stride {
        for column in 0..<stride { values[row * stride + column] = score(row, column) }
      }
      pattern = Pattern(of: MatrixView(values, columnCount: stride))
    }
  }

  /// The states from which many others can be reached, which Viterbi's algorithm can mostly pass over.
  private struct Hubs {
    /// With fewer steps than this, reading a state's row costs less than ruling it out.
    static let leastStepCount = 32

    let others: Pattern
    let ceilings: MutableBuffer<Float>
    let unreached: MutableBuffer<Float>

    init?(_ forward: MatrixView) {
      let states = 0..<forward.rowCount
      let isHub = states.map { forward[$0].count { $0 > -.infinity } >= Self.leastStepCount }
      guard isHub.contains(true) else { return nil }
      others = Pattern(of: forward) { !isHub[$0] }
      ceilings = MutableBuffer(states.map { isHub[$0] ? forward[$0].reduce(-.infinity, max) : -.infinity })
      unreached = MutableBuffer(
        states.map { to in states.contains { isHub[$0] && forward[$0][to] > -.infinity } ? 0 : .infinity })
    }
  }

  /// The transitions as factors, exp(score / temperature), up to a common scale.
  package final class Factors: @unchecked Sendable {
    package let transitions: Transitions
    let inverseTemperature: Float
    private let forward: MutableBuffer<Float>
    private let backward: MutableBuffer<Float>

    package init(_ transitions: Transitions, temperature: Float) {
      self.transitions = transitions
      inverseTemperature = 1 / temperature
      forward = MutableBuffer(uninitializedCount: transitions.forward.values.count)
      backward = MutableBuffer(uninitializedCount: forward.count)
      refresh()
    }

    /// Follows a change in the transitions.
    package func refresh() {
      // No allowed step is so unlikely that the lattice's products of three factors underflow.
      let floor: Float = -18
      glossa_score_factors(
        transitions.forward.values.start, forward.count, inverseTemperature, floor, forward.start)
      glossa_score_factors(
        transitions.backward.values.start, forward.count, inverseTemperature, floor, backward.start)
    }

    package subscript(from: Int, to: Int) -> Float { forward[from * transitions.stride + to] }

    var chain: glossa_chain { transitions.chain(forward: forward, backward: backward) }
  }

  package let stateCount: Int
  /// The floats in a row of the lattice: the states, then padding up to a multiple of eight.
  package let stride: Int
  private let forward: Matrix
  private let backward: Matrix
  private let hubs: Hubs?
  /// The scores of starting in each state, then those of ending in each.
  private let edges: MutableBuffer<Float>

  /// The number that stands for the edge of the sentence, as a state to come from or to go to.
  package var edge: Int { stateCount }

  /// Creates transitions from `scores` laid out as the property of that name is, or with zeros.
  package convenience init(_ states: TagStates, scores: StoredArray<Float>? = nil) {
    let count = states.count
    self.init(stateCount: count) { from, to in
      let isAllowed = states.allows(from: from < count ? from : nil, to: to < count ? to : nil)
      return isAllowed ? scores?[from * (count + 1) + to] ?? 0 : -.infinity
    }
  }

  /// Creates transitions with the score of each step, either end of which may be the edge: `count`.
  package init(stateCount count: Int, score: (_ from: Int, _ to: Int) -> Float) {
    let stride = TokenScorer.stride(for: count)
    let forward = Matrix(stride: stride) { max($0, $1) < count ? score($0, $1) : -.infinity }
    stateCount = count
    self.stride = stride
    self.forward = forward
    backward = Matrix(stride: stride) { forward.values[$1 * stride + $0] }
    hubs = Hubs(MatrixView(forward.values, columnCount: stride))
    edges = MutableBuffer(zeros: 2 * stride)
    for state in 0..<count {
      edges[state] = score(count, state)
      edges[stride + state] = score(state, count)
    }
  }

  /// The score of a step, either end of which may be `edge`. Changing a forbidden step's has no effect.
  package subscript(from: Int, to: Int) -> Float {
    get {
      if from == edge { return to == edge ? -.infinity : edges[to] }
      return to == edge ? edges[stride + from] : forward.values[from * stride + to]
    }
    set {
      guard self[from, to] > -.infinity else { return }
      if from == edge {
        edges[to] = newValue
      } else if to == edge {
        edges[stride + from] = newValue
      } else {
        forward.values[from * stride + to] = newValue
        backward.values[to * stride + from] = newValue
        // A ceiling never falls, which costs the search a little time and never its best path.
        if let ceilings = hubs?.ceilings, ceilings[from] > -.infinity {
          ceilings[from] = max(ceilings[from], newValue)
        }
      }
    }
  }

  /// Every score by [from][to], with the edge as the last state and zeros for forbidden steps.
  package var scores: [Float] {
    (0...edge).flatMap { from in (0...edge).map { self[from, $0] > -.infinity ? self[from, $0] : 0 } }
  }

  /// Adds to a sentence's rows of scores what the edges are worth, and rules out the padding.
  func constrain(_ scores: UnsafeMutablePointer<Float>, length: Int) {
    let last = scores + (length - 1) * stride
    let starts = edges.start
    let ends = edges.start + stride
    for state in 0..<stateCount { scores[state] += starts[state] }
    for state in 0..<stateCount { last[state] += ends[state] }
    let padding = SIMD8<Int32>(0, 1, 2, 3, 4, 5, 6, 7) .>= Int32(stateCount - (stride - 8))
    for token in 0..<length {
      let block = UnsafeMutableRawPointer(scores + (token &+ 1) &* stride - 8)
      block.storeBytes(
        of: block.loadUnaligned(as: SIMD8<Float>.self).replacing(with: -.infinity, where: padding),
        as: SIMD8<Float>.self)
    }
  }

  var chain: glossa_chain {
    var chain = chain(forward: forward.values, backward: backward.values)
    if let hubs {
      chain.hubs = glossa_hubs(
        others: hubs.others.view(of: forward.values.start), ceilings: hubs.ceilings.start,
        unreached: hubs.unreached.start)
    }
    return chain
  }

  private func chain(forward values: MutableBuffer<Float>, backward others: MutableBuffer<Float>)
    -> glossa_chain
  {
    var chain = glossa_chain()
    chain.forward = forward.pattern.view(of: values.start)
    chain.backward = backward.pattern.view(of: others.start)
    chain.stride = stride
    return chain
  }
}
