import Glossa

/// A solver with its problem: what is needed to score held-out rows, or to fit a model's weights.
struct LinearFit {
  let solver: any LinearSolver
  let problem: LinearProblem

  private var strips: [Range<Int>] { solver.strips(columnCount: problem.columnCount) }

  /// For each recipe, the score of every label for the held-out rows of one split after another.
  ///
  /// - Parameters:
  ///   - fits: For each recipe, a fit for each split, over the features that its training rows give.
  ///   - fitted: Is shown each strip with the position of its recipe, on any thread.
  static func heldOutScores(
    of fits: [[LinearFit]], task: ClassificationTask, monitor: ProgressMonitor, stage: String,
    fitted: (Int, WeightStrip) -> Void = { _, _ in }
  ) throws -> [MutableBuffer<Float>] {
    let splits = task.splits
    let starts = splits.reduce(into: [0]) { $0.append($0[$0.count - 1] + $1.heldOut.count) }
    let scores = fits.map { _ in MutableBuffer<Float>(zeros: starts[splits.count] * task.labels.count) }
    let parts = fits.map { zip($0, splits).map { $0.problem.selecting($1.training) } }
    let jobs = fits.indices.flatMap { fit in
      splits.indices.flatMap { split in fits[fit][split].strips.map { (fit: fit, split: split, columns: $0) }
      }
    }
    let done = Locked(0)
    func run(_ index: Int) throws {
      let (fit, split, columns) = jobs[index]
      let problem = fits[fit][split].problem
      let strip = try fits[fit][split].solver.fit(parts[fit][split], columns: columns, monitor: monitor)
      fitted(fit, strip)
      let outputs = MatrixView(scores[fit], columnCount: problem.labelWeights.count)
      for (position, row) in splits[split].heldOut.enumerated() {
        let output = outputs[starts[split] + position]
        strip.score(problem.matrix.rows[row], into: output.part(problem.columnCount == 1 ? 1..<2 : columns))
        if problem.columnCount == 1 { output[0] = -output[1] }
      }
      try monitor.report(stage, done.increment(), of: jobs.count)
    }
    try monitor.report(stage)
    // L-BFGS uses every core by itself, and too much memory to run twice at once.
    let isLarge = fits.joined().contains { $0.solver is MaximumEntropySolver && $0.weightCount > 1 << 20 }
    if isLarge { try jobs.indices.forEach(run) } else { try Parallel.forEach(jobs.count, run) }
    return scores
  }

  var weightCount: Int { problem.matrix.columnCount * problem.columnCount }

  /// The most bytes that a model's weights take unless it is told otherwise: 12 MB, or more for very many features or labels.
  static func usualBudget(featureCount: Int, columnCount: Int) -> Int {
    max(12_000_000, 24 * featureCount, 25_000 * columnCount)
  }

  /// Fits every column on all the problem's rows.
  ///
  /// - Parameter budget: the most bytes for the weights.
  func weights(budget: Int? = nil, monitor: ProgressMonitor, stage: String) throws -> LinearWeights {
    let (features, isSparse) = (
      problem.matrix.columnCount, solver is NaiveBayesSolver || solver is MarkovSolver
    )
    let usualBudget = Self.usualBudget(featureCount: features, columnCount: problem.columnCount)
    try monitor.report(stage)
    let (strips, done) = (strips, Locked(0))
    let collector = LinearWeights.Collector(
      featureCount: features, columnCount: problem.columnCount, budget: budget ?? usualBudget,
      isSparse: isSparse)
    let parts = try Parallel.map(strips.count) { index in
      let part = collector.take(try solver.fit(problem, columns: strips[index], monitor: monitor))
      try monitor.report(stage, done.increment(), of: strips.count)
      return part
    }
    return collector.weights(from: parts)
  }
}
