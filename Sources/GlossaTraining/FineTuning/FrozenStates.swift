import Glossa

/// Each example's states after the layers that are not trained.
///
/// They are computed when they are first needed, and kept in 16 bits for as many examples as there is room for.
/// The others are computed again each time and rounded alike, so the room changes only the speed.
final class FrozenStates: Sendable {
  private let problem: FineTuningProblem
  private let depth: Int
  /// The examples below this number are kept.
  private let keptCount: Int
  private let kept = Locked<[Int: WeightMatrix]>([:])

  init(of problem: FineTuningProblem, depth: Int, byteLimit: Int) {
    self.problem = problem
    self.depth = depth
    let pieceLimit = byteLimit / (2 * problem.network.width + 4)
    let starts = offsets(ofLengths: problem.examples.lazy.map(\.pieces.count))
    keptCount = starts.dropFirst().count { $0 <= pieceLimit }
  }

  /// Writes the states of some examples, end to end.
  func write(_ examples: ArraySlice<Int>, into matrix: MatrixView, workspace: inout Transformer.Workspace) {
    var found = kept.withLock { kept in examples.map { kept[$0] } }
    let missing = found.indices.filter { found[$0] == nil }
    let sequences = missing.map { problem.examples[examples[examples.startIndex + $0]].pieces }
    let starts = offsets(ofLengths: sequences.lazy.map(\.count))
    if !missing.isEmpty {
      problem.network.run(sequences, depth: depth, in: &workspace) { layersDone, states in
        guard layersDone == depth else { return }
        for (index, place) in missing.enumerated() {
          found[place] = WeightMatrix(states.rows(starts[index]..<starts[index + 1]), precision: .int16)
        }
      }
    }
    var row = 0
    for case (let example, let states?) in zip(examples, found) {
      states.widen(into: matrix.rows(row..<row + states.rowCount))
      row += states.rowCount
      if example < keptCount { kept.withLock { $0[example] = states } }
    }
  }
}
