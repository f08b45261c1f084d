import CKernels
import Testing

@testable import Glossa

/// Checks the lattice against a walk over every path.
struct LatticeTests {
  private static let spanStates = TagStates(
    scheme: TagScheme(.iob2),
    states: [.init(label: "O")]
      + ["A", "B"].flatMap { label in SpanPosition.allCases.map { .init(label: label, position: $0) } },
    repeatableLabels: ["A"])
  private static let plainStates = TagStates(
    scheme: TagScheme(.plain), states: ["X", "Y", "Z"].map { .init(label: $0) }, repeatableLabels: [])

  private struct Problem {
    let transitions: Transitions
    let lattice: Lattice

    init(_ states: TagStates, length: Int, seed: UInt64, spread: Double = 2) {
      var generator = SeededGenerator(seed: seed)
      let scores = (0..<(states.count + 1) * (states.count + 1)).map { _ in Float(generator.normal()) }
      transitions = Transitions(states, scores: StoredArray(scores))
      lattice = Lattice(stride: transitions.stride)
      lattice.reset(length: length)
      for token in 0..<length {
        for state in 0..<states.count {
          lattice.scores(at: token)[state] = Float(spread * generator.normal())
        }
      }
    }

    func score(of path: [Int]) -> Double {
      let steps = zip([transitions.edge] + path, path + [transitions.edge]).map {
        Double(transitions[$0, $1])
      }
      return path.indices.reduce(steps.reduce(0, +)) { $0 + Double(lattice.scores(at: $1)[path[$1]]) }
    }

    /// Every allowed path with its probability.
    func paths(temperature: Double = 1) -> [(states: [Int], probability: Double)] {
      let all = (0..<lattice.length).reduce([[Int]()]) { paths, _ in
        paths.flatMap { path in (0..<transitions.stateCount).map { path + [$0] } }
      }
      let weights = all.map { exp(score(of: $0) / temperature) }
      let total = weights.reduce(0, +)
      return zip(all, weights).filter { $1 > 0 }.map { ($0, $1 / total) }
    }
  }

  @Test func pathsAreDrawnAsOftenAsTheyAreProbable() {
    let problem = Problem(Self.spanStates, length: 3, seed: 4)
    let factors = Transitions.Factors(problem.transitions, temperature: 1)
    problem.lattice.findMarginals(factors)
    var generator = SeededGenerator(seed: 1)
    let draws = (0..<2000).map { _ in
      (problem.lattice.randomPath(factors, using: &generator).map(Int.init), 1)
    }
    var counts = Dictionary(draws, uniquingKeysWith: +)
    for (states, probability) in problem.paths() {
      #expect(abs(Double(counts.removeValue(forKey: states) ?? 0) / 2000 - probability) < 0.03)
    }
    #expect(counts.isEmpty)
  }

  @Test(arguments: [true, false], 1...3)
  func viterbiFindsTheBestPath(spans: Bool, length: Int) {
    for seed in UInt64(0)..<5 {
      let problem = Problem(spans ? Self.spanStates : Self.plainStates, length: length, seed: seed)
      let best = problem.paths().max { $0.probability < $1.probability }?.states
      #expect(problem.lattice.bestPath(problem.transitions).map(Int.init) == best)
    }
  }

  @Test(arguments: [true, false], [Float(1), 2.5])
  func probabilitiesAreSumsOverPaths(spans: Bool, temperature: Float) {
    let problem = Problem(spans ? Self.spanStates : Self.plainStates, length: 3, seed: 7)
    let (lattice, paths, states) = (
      problem.lattice, problem.paths(temperature: Double(temperature)), 0..<problem.transitions.stateCount
    )
    func isNear(_ value: Float, _ holds: ([Int]) -> Bool) -> Bool {
      abs(Double(value) - paths.filter { holds($0.states) }.reduce(0) { $0 + $1.probability }) < 1e-4
    }
    let factors = Transitions.Factors(problem.transitions, temperature: temperature)
    let best = lattice.bestPath(problem.transitions)
    lattice.findMarginals(factors)
    for token in 0..<3 {
      #expect(
        states.allSatisfy { state in isNear(lattice.marginals(at: token)[state]) { $0[token] == state } })
    }
    #expect(
      isNear(lattice.probability(of: best, over: 1..<3, factors)) {
        $0[1...].elementsEqual(best[1...].map(Int.init))
      })
  }

  /// The expected steps are the gradient of log Z by the transitions.
  @Test func expectedStepsAreSumsOverPaths() {
    let problem = Problem(Self.spanStates, length: 3, seed: 3)
    let (stride, factors) = (problem.lattice.stride, Transitions.Factors(problem.transitions, temperature: 1))
    var expected = [Double](repeating: 0, count: stride * stride)
    for (path, probability) in problem.paths() {
      for (from, to) in zip(path, path.dropFirst()) { expected[from * stride + to] += probability }
    }
    problem.lattice.findMarginals(factors)
    let steps = MatrixView(rowCount: stride, columnCount: stride)
    problem.lattice.addExpectedSteps(to: steps, least: 0)
    let found = Array(steps.elements)
    #expect(
      found.indices.allSatisfy {
        abs(Double(found[$0] * factors[$0 / stride, $0 % stride]) - expected[$0]) < 1e-4
      })
  }

  @Test func extremeScoresInALongSentenceGiveAnAllowedPathAndProbabilities() {
    let problem = Problem(Self.spanStates, length: 2000, seed: 1, spread: 500)
    #expect(problem.score(of: problem.lattice.bestPath(problem.transitions).map(Int.init)).isFinite)
    problem.lattice.findMarginals(Transitions.Factors(problem.transitions, temperature: 1))
    #expect(
      (0..<2000).allSatisfy { token in
        (0..<9).allSatisfy { (0...1.001).contains(problem.lattice.marginals(at: token)[$0]) }
      })
  }

  @Test func scoresThatAreNotNumbersStillGiveStates() {
    let problem = Problem(Self.spanStates, length: 5, seed: 1)
    problem.lattice.scores(at: 2).fill(with: .nan)
    #expect(problem.lattice.bestPath(problem.transitions).allSatisfy { $0 < 9 })
  }

  /// With many states most rows are passed over. That holds with scores close or far apart, with labels that
  /// cannot follow themselves, and once a trainer has changed the transitions.
  @Test(arguments: [0.1, 2, 20], [false, true])
  func passingOverHubsChangesNoBestPath(spread: Double, marksSpans: Bool) {
    let labels = (0..<37).map { "L\($0)" }
    let inside = SpanPosition.allCases.flatMap { position in
      labels[..<19].map { TagStates.State(label: $0, position: position) }
    }
    let states = TagStates(
      scheme: TagScheme(marksSpans ? .iob2 : .plain),
      states: marksSpans ? inside + [.init(label: "O")] : labels.map { .init(label: $0) },
      repeatableLabels: Array(labels[..<5]))
    let problem = Problem(states, length: 50, seed: 7, spread: spread)
    var generator = SeededGenerator(seed: 8)
    for _ in 0..<100 {
      problem.transitions[generator.integer(below: states.count), generator.integer(below: states.count)] += 9
    }
    problem.transitions.constrain(problem.lattice.scores.start, length: 50)
    func search(with hasHubs: Bool, portable: Bool) -> (scores: [Float], path: [UInt32]) {
      var chain = problem.transitions.chain
      #expect(chain.hubs.ceilings != nil)
      if !hasHubs { chain.hubs = glossa_hubs() }
      var scores = Array(problem.lattice.scores.elements)
      var path = [UInt32](repeating: 0, count: 50)
      (portable ? glossa_best_path_portable : glossa_best_path)(&chain, &scores, 50, &path)
      return (scores, path)
    }
    for portable in [false, true] {
      #expect(search(with: true, portable: portable) == search(with: false, portable: false))
    }
  }

  @Test func kernelsAgreeWithTheirPortableTwins() {
    let problem = Problem(Self.spanStates, length: 40, seed: 5)
    let (stride, factors) = (problem.lattice.stride, Transitions.Factors(problem.transitions, temperature: 1))
    problem.transitions.constrain(problem.lattice.scores.start, length: 40)
    let scores = Array(problem.lattice.scores.elements)
    let results = [false, true].map { portable in
      var (chain, work, path) = (problem.transitions.chain, scores, [UInt32](repeating: 0, count: 40))
      (portable ? glossa_best_path_portable : glossa_best_path)(&chain, &work, 40, &path)
      var (backward, marginals, counts) = (scores, scores, [Float](repeating: 0, count: stride * stride))
      chain = factors.chain
      (portable ? glossa_score_factors_portable : glossa_score_factors)(scores, scores.count, 1, -22, &work)
      (portable ? glossa_marginals_portable : glossa_marginals)(&chain, &work, 40, &backward, &marginals)
      (portable ? glossa_count_transitions_portable : glossa_count_transitions)(
        work, backward, marginals, 40, stride, 0, &counts)
      return (path: path, numbers: marginals + counts)
    }
    withExtendedLifetime(factors) {}
    #expect(results[0].path == results[1].path)
    #expect(zip(results[0].numbers, results[1].numbers).allSatisfy { abs($0 - $1) <= 1e-4 * (1 + abs($0)) })
  }
}
