import CKernels
import Glossa

/// Fits linear recipes to blocks on disk, with one block in memory at a time.
///
/// As many strips as fit in memory share each pass over the blocks. Strips are independent, so neither their
/// number nor the number of threads changes any weight.
struct BlockFit {
  let store: BlockStore
  let task: ClassificationTask
  /// Whether to leave out the held-out rows, and stop as early as a comparison of recipes may.
  let isTrial: Bool
  /// How many terms the rows that are learned from have often enough.
  let knownFeatureCount: Int
  /// The memory for the strips that are fitted at once.
  let byteLimit: Int
  let monitor: ProgressMonitor
  let stage: String

  var columnCount: Int { task.labels.count == 2 && !task.isMultiLabel ? 1 : task.labels.count }

  /// The bytes that each feature takes while one strip is fitted.
  static func featureSize(for method: LinearRecipe.Method, columnCount: Int) -> Int {
    switch method {
    case .supportVectors(_, let contrast): WeightStrip.lanes(for: 0..<columnCount) * (contrast > 0 ? 8 : 4)
    case .naiveBayes: 8 * min(16, columnCount)
    case .maximumEntropy: 4 * (MaximumEntropySolver.copyCount + 1) * paddedWidth(columnCount)
    }
  }

  /// Hands each strip of each recipe to `take`, with the recipe's position and its scaling, and then frees it.
  func fit(_ recipes: [LinearRecipe], take: (Int, TermScaling, WeightStrip) throws -> Void) throws {
    var scalings: [TermWeighting: TermScaling] = [:]
    var jobs: [Job] = []
    for (index, recipe) in recipes.enumerated() {
      let weighting = recipe.features.weighting
      let scaling =
        scalings[weighting] ?? store.tally.scaling(for: recipe.features, textCount: store.rowCount)
      scalings[weighting] = scaling
      let solver = recipe.solver(for: task, isFinal: !isTrial)
      if let solver = solver as? MaximumEntropySolver {
        try take(index, scaling, minimize(solver, scaling: scaling))
      } else {
        jobs += solver.strips(columnCount: columnCount).map {
          Job(recipe: index, scaling: scaling, solver: solver, columns: $0)
        }
      }
    }
    let featureSize = recipes.map { Self.featureSize(for: $0.method, columnCount: columnCount) }.max() ?? 1
    let rowSize = 64 + 16 * WeightStrip.lanes(for: 0..<columnCount)
    let waveSize = max(1, byteLimit / (store.featureCount * featureSize + store.largestRowCount * rowSize))
    for start in stride(from: 0, to: jobs.count, by: waveSize) {
      let part =
        jobs.count > waveSize ? " (\(start / waveSize + 1) of \((jobs.count + waveSize - 1) / waveSize))" : ""
      try run(Array(jobs[start...].prefix(waveSize)), stage: stage + part, take: take)
      releaseFreedMemory()
    }
  }

  private struct Job {
    let recipe: Int
    let scaling: TermScaling
    let solver: any LinearSolver
    let columns: Range<Int>
  }

  private func run(_ jobs: [Job], stage: String, take: (Int, TermScaling, WeightStrip) throws -> Void) throws
  {
    let file = try ScratchFile()
    var running = jobs.compactMap { job in learner(for: job, file: file).map { (job: job, learner: $0) } }
    var pass = 0
    while !running.isEmpty {
      pass += 1
      try store.forEachBlock(pass: pass, monitor: monitor, stage: stage) { block, firstRow in
        var problems: [TermWeighting: LinearProblem] = [:]
        for (job, _) in running where problems[job.scaling.weighting] == nil {
          problems[job.scaling.weighting] = problem(of: block, job.scaling)
        }
        let rows = rows(of: block)
        try Parallel.forEach(running.count) { [running, problems] index in
          guard let problem = problems[running[index].job.scaling.weighting] else { return }
          try running[index].learner.learn(from: problem, rows: rows, firstRow: firstRow)
        }
      }
      running = try running.filter { job, learner in
        guard let strip = learner.endPass() else { return true }
        try take(job.recipe, job.scaling, strip)
        return false
      }
    }
  }

  private func learner(for job: Job, file: ScratchFile) -> (any StripLearner)? {
    if let solver = job.solver as? SupportVectorSolver {
      return SupportVectorLearner(
        solver, columns: job.columns, featureCount: store.featureCount, rowCount: store.rowCount, file: file)
    }
    return (job.solver as? NaiveBayesSolver).map { solver in
      let sides = NaiveBayesSolver.Side.all(
        for: job.columns, featureCount: store.featureCount,
        isAgainstRest: task.isMultiLabel || columnCount == 1)
      return NaiveBayesLearner(solver, sides: sides, knownFeatureCount: knownFeatureCount)
    }
  }

  func rows(of block: CountBlock) -> [Int] { isTrial ? block.trialRows : Array(0..<block.rowCount) }

  func problem(of block: CountBlock, _ scaling: TermScaling) -> LinearProblem {
    LinearProblem(
      matrix: block.features(scaling, featureCount: store.featureCount), targets: block.targets,
      labelWeights: task.labelWeights, isMultiLabel: task.isMultiLabel)
  }

  private static func paddedWidth(_ columnCount: Int) -> Int {
    columnCount == 1 ? 1 : (columnCount + 7) / 8 * 8
  }

  /// Maximum entropy by L-BFGS, where each value of the objective takes a pass.
  private func minimize(_ solver: MaximumEntropySolver, scaling: TermScaling) throws -> WeightStrip {
    let width = Self.paddedWidth(columnCount)
    let weights = MutableBuffer<Float>(zeros: (store.featureCount + 1) * width)
    var pass = 0
    func objective(at point: MutableBuffer<Float>, gradient: MutableBuffer<Float>) throws -> Double {
      gradient.assign(point)
      gradient.scale(by: 1 / solver.cost)
      var loss = point.dot(point) / Double(2 * solver.cost)
      let matrix = MatrixView(point, columnCount: width)
      let byBias = MatrixView(gradient, columnCount: width)[store.featureCount]
      pass += 1
      try store.forEachBlock(pass: pass, monitor: monitor, stage: stage) { block, _ in
        let problem = problem(of: block, scaling).selecting(rows(of: block))
        let rows = problem.matrix.rows
        let errors = MatrixView(rowCount: rows.count, columnCount: width)
        let losses = Parallel.mapBlocks(of: rows.count, size: 256) { part in
          part.reduce(0.0) { loss, index in
            errors[index].assign(matrix[store.featureCount])
            matrix.addRows(rows[index], to: errors[index])
            let scores = errors[index].part(0..<columnCount)
            return loss
              + Double(MaximumEntropySolver.Objective.turnIntoErrors(scores, ofRow: index, of: problem))
          }
        }
        loss += losses.reduce(0, +)
        for (index, row) in rows.enumerated() {
          glossa_add_to_rows(gradient.start, width, row.ids, row.values, row.count, errors[index].start)
          byBias.add(errors[index])
        }
        withExtendedLifetime((problem, errors)) {}
      }
      return loss
    }
    try LBFGS(tolerance: solver.tolerance).minimize(weights, objective: objective)
    return WeightStrip(
      columns: 0..<columnCount, weights: weights, lanes: width, stride: width,
      bias: Array(weights.elements.suffix(width).prefix(columnCount)))
  }
}
