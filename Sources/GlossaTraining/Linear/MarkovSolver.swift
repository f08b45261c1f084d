import Glossa

/// For each label, a Markov model of the characters in a word, with interpolated Kneser-Ney smoothing:
///
///     P(c | h) = (N(hc) − D) / N(h) + β(h) · P(c | h′)
///
/// Here h′ is the history h without its first character, and β(h) is the share that the discount D and the runs
/// outside the vocabulary leave over. A word's log-probability telescopes into a sum over its runs of characters,
/// so the model is linear in their counts, and a run that a label never had weighs nothing for it:
///
///     weight(hc) = ln (P(c | h) / (β(h) · P(c | h′))) + ln β(hc)
struct MarkovSolver: LinearSolver {
  private struct Run {
    var length = 1
    /// The run without its last character, and without its first.
    var history = 0
    var suffix = 0
    var endsWord = false
  }

  private static let discount = 0.8
  /// The probability of a character that a label never had.
  private static let floor = 1e-6

  private let runs: [Run]
  /// The runs of two characters or more, the shortest first.
  private let longRuns: [Int]
  private let longest: Int
  private let firstFeature: Int
  /// The word edge alone, which has a number but is no feature.
  private let edge: Int

  /// - Parameter longest: The length of the longest runs that are counted. So are all shorter ones.
  init(vocabulary: Vocabulary, longest: Int) {
    let table = vocabulary.characterRuns
    var runs = [Run](repeating: Run(), count: table.count)
    var longRuns: [Int] = []
    var isReached = (0..<table.count).map { table[$0].first == Vocabulary.none }
    for length in stride(from: 2, through: longest, by: 1) {
      for id in runs.indices where table[id].first != Vocabulary.none {
        let history = Int(table[id].first)
        let last = table[id].second
        guard isReached[history], runs[history].length == length - 1,
          let suffix = table.id(of: length == 2 ? Vocabulary.none : UInt32(runs[history].suffix), last),
          isReached[Int(suffix)]
        else { continue }
        runs[id] = Run(
          length: length, history: history, suffix: Int(suffix), endsWord: last == Vocabulary.wordEdge.value)
        isReached[id] = true
        longRuns.append(id)
      }
    }
    for id in runs.indices where !isReached[id] { runs[id].length = 0 }
    self.runs = runs
    self.longRuns = longRuns
    self.longest = longest
    firstFeature = vocabulary.firstCharacterRun
    edge = Int(table.id(of: Vocabulary.none, Vocabulary.wordEdge.value) ?? 0)
  }

  func fit(_ problem: LinearProblem, columns: Range<Int>, monitor: ProgressMonitor) throws -> WeightStrip {
    let lanes = columns.count
    let weights = MutableBuffer<Float>(zeros: problem.matrix.columnCount * lanes)
    var bias = [Float](repeating: 0, count: lanes)
    for (lane, column) in columns.enumerated() {
      // The one column of two labels holds the second's weights less the first's.
      for (label, sign) in problem.columnCount == 1 ? [(1, 1.0), (0, -1.0)] : [(column, 1.0)] {
        try monitor.checkCancellation()
        var counts = [Double](repeating: 0, count: runs.count)
        var rowCount: Float = 0
        for (index, row) in problem.matrix.rows.enumerated() where problem.targets[index].contains(label) {
          for entry in 0..<row.count {
            counts[Int(row.ids[entry]) - firstFeature] += Double(row.values[entry])
          }
          rowCount += 1
        }
        for (run, weight) in self.weights(counts: counts).enumerated() where weight != 0 {
          weights[(firstFeature + run) * lanes + lane] += Float(sign * weight)
        }
        bias[lane] += Float(sign) * logf(max(1e-3, rowCount * problem.labelWeights[label]))
      }
    }
    return WeightStrip(columns: columns, weights: weights, lanes: lanes, stride: lanes, bias: bias)
  }

  /// One label's weight for each run, from how often it had each.
  private func weights(counts: [Double]) -> [Double] {
    var counts = counts
    let seen = longRuns.filter { counts[$0] > 0 }
    var totals = counts
    for id in seen where runs[id].length == 2 {
      if runs[id].history == edge { totals[edge] += counts[id] }
      if runs[id].endsWord { counts[edge] += counts[id] }
    }
    // A shorter run serves where no longer one does, so it counts once for each character seen before it.
    for id in seen {
      let suffix = runs[id].suffix
      let repeats = counts[id] - 1
      counts[suffix] -= repeats
      if runs[suffix].length > 1 { totals[runs[suffix].history] -= repeats }
    }
    var leftOver = totals
    for id in seen { leftOver[runs[id].history] -= counts[id] - Self.discount }
    func backoff(_ id: Int) -> Double { totals[id] > 0 ? max(leftOver[id], Self.discount) / totals[id] : 1 }

    var probabilities = counts
    var weights = [Double](repeating: 0, count: runs.count)
    let characters = runs.indices.filter { runs[$0].length == 1 && counts[$0] > 0 }
    let characterCount = characters.reduce(0) { $0 + counts[$1] }
    for id in characters {
      probabilities[id] = counts[id] / characterCount + Self.floor
      weights[id] = log(probabilities[id] / Self.floor) + (longest > 1 ? log(backoff(id)) : 0)
    }
    for id in seen {
      let run = runs[id]
      let fallback = backoff(run.history) * probabilities[run.suffix]
      probabilities[id] = (counts[id] - Self.discount) / totals[run.history] + fallback
      weights[id] = log(probabilities[id] / fallback)
      if run.length < longest, !run.endsWord { weights[id] += log(backoff(id)) }
      // The edge's own terms go to the pairs that hold it, less a usual value that is the same for all labels.
      if run.length == 2, run.history == edge { weights[id] += log(backoff(edge) / 0.005) }
      if run.length == 2, run.endsWord { weights[id] += log(probabilities[edge] / 0.04) }
    }
    if !runs.isEmpty { weights[edge] = 0 }
    return weights
  }
}
