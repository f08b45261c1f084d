import CKernels
import Glossa

/// One round of accelerated CoCoA+ (Ma et al., 2015 and 2017), which fits an SVM to rows that never meet.
///
/// The weights are v ⊙ u, where u = Σᵢ αᵢ yᵢ xᵢ. Each partition keeps its own rows' α, improves them against the
/// round's u, and sends its part of the new u. The parts are simply added. That is safe if each partition
/// counts its own change to a term σ times, where σ is how many partitions have that term: all for a common
/// term, but for most terms very few. A round starts a little ahead of where the last one ended:
///
///     α ← α + momentum · (α - α of the round before), and so for u
struct Round: StoredComponent {
  struct Settings: Codable {
    var number = 1
    /// The positions of the recipes that are being fitted.
    var recipes: [Int]
    /// Whether the held-out rows are left out and scored. Later rounds go on with the best recipe and every row.
    var isTrial: Bool
    var momentum: Float = 0
  }

  private static let kind = "round"

  var settings: Settings
  /// The u of each recipe and strip, which the first round lacks.
  var sums: [String: SparseFloats] = [:]

  static func name(recipe: Int, columns: Range<Int>) -> String { "sum \(recipe) \(columns.lowerBound)" }
  static func scoresName(recipe: Int, partition: Int) -> String { "scores \(recipe) \(partition)" }

  init(_ settings: Settings) { self.settings = settings }

  init(component: ModelComponent) throws {
    settings = try component.settings(ofKind: Self.kind)
    sums = try component.children.mapValues(SparseFloats.init(component:))
  }

  var component: ModelComponent {
    ModelComponent(kind: Self.kind, settings: settings, children: sums.mapValues(\.component))
  }

  /// One partition's work, which depends on its arguments alone.
  ///
  /// - Parameter duals: What the last round returned, if there was one.
  /// - Returns: What the partition keeps for the next round, and what it adds to the sums.
  func improve(
    _ partition: Partition, blocks: ModelComponent, duals: ModelComponent?, statistics: CorpusStatistics,
    monitor: ProgressMonitor
  ) throws -> (duals: ModelComponent, sums: ModelComponent) {
    let plan = partition.plan
    let block: CountBlock = try blocks.child("all")
    let heldOut: CountBlock = try blocks.child("held_out")
    let featureCount = statistics.featureCount
    let isKnown = statistics.tally.trialTerms(minimumCount: plan.survey.minimumCount)
    let recipes = plan.recipes
    var kept = ModelComponent(kind: "duals")
    var update = ModelComponent(kind: "sums")
    var gains = [Float](repeating: 0, count: recipes.count)
    for index in settings.recipes {
      let solver = plan.solver(for: recipes[index])
      let scaling = statistics.scaling(for: recipes[index])
      let problem = try plan.problem(
        block.features(scaling, featureCount: featureCount), targets: block.targets)
      let local = try plan.problem(Self.withConstant(problem.matrix), targets: block.targets)
      let scored =
        settings.isTrial ? heldOut.features(scaling, featureCount: featureCount, isKnown: isKnown) : nil
      let scores = MatrixView(rowCount: heldOut.rowCount, columnCount: problem.labelWeights.count)
      for columns in plan.strips {
        try monitor.checkCancellation()
        let name = Self.name(recipe: index, columns: columns)
        var strip = try statistics.strip(columns, contrast: solver.contrast, sum: sums[name])
        if let scored { strip.score(scored, into: scores, columnCount: problem.columnCount) }
        multiplyVariances(of: strip, by: statistics.spreads, partitionCount: plan.partitionCount)

        let last = duals?.children[name]
        let alphas = try start(from: last, earlier: duals?.children["earlier " + name], in: &strip, of: local)
        var rows = settings.isTrial ? block.trialRows : Array(0..<block.rowCount)
        var generator = SeededGenerator(
          seed: solver.seed, stream: settings.number * plan.partitionCount + partition.index)
        gains[index] += solver.improve(
          &strip, on: local, rows: &rows, duals: alphas, passCount: 2, generator: &generator)

        kept.children[name] = SparseFloats(alphas).component
        kept.children["earlier " + name] = last
        // Worked out anew, so that no rounding builds up over the rounds.
        var sum = WeightStrip(columns: columns, featureCount: featureCount + 1, hasVariances: false)
        Self.add(alphas, of: problem, to: &sum)
        for (lane, bias) in sum.bias.enumerated() { sum.weights[featureCount * sum.lanes + lane] = bias }
        update.children[name] = SparseFloats(sum.weights).component
      }
      if settings.isTrial {
        update.children[Self.scoresName(recipe: index, partition: partition.index)] = ModelComponent(
          kind: "scores", sections: ["values": scores.stored.bytes])
      }
    }
    update.children["gains"] = SparseFloats(gains).component
    return (kept, update)
  }

  /// The rows with a 1 for term 0, which is an end mark and never a feature.
  ///
  /// All partitions change the bias. The solver counts that once, and this term's variance adds the other times.
  private static func withConstant(_ matrix: SparseMatrix) -> SparseMatrix {
    let ids = MutableBuffer<UInt32>(zeros: matrix.entryCount + matrix.rows.count)
    let values = MutableBuffer<Float>(uninitializedCount: ids.count)
    var start = 0
    let rows = matrix.rows.map { row in
      defer { start += row.count + 1 }
      values[start] = 1
      (ids.start + start + 1).update(from: row.ids, count: row.count)
      (values.start + start + 1).update(from: row.values, count: row.count)
      return SparseMatrix.Row(ids: ids.start + start, values: values.start + start, count: row.count + 1)
    }
    withExtendedLifetime(matrix) {}
    return SparseMatrix(rows: rows, columnCount: matrix.columnCount, owners: [ids, values])
  }

  private func multiplyVariances(of strip: WeightStrip, by spreads: MutableBuffer<Float>, partitionCount: Int)
  {
    let variances = strip.weights.start + strip.lanes
    variances.update(repeating: Float(partitionCount - 1), count: strip.lanes)
    for feature in 0..<spreads.count where spreads[feature] > 1 {
      let spread = spreads[feature]
      for lane in 0..<strip.lanes { variances[feature &* strip.stride &+ lane] *= spread }
    }
  }

  /// The α that this round starts from. Raising those that momentum made negative is the partition's first change.
  private func start(
    from last: ModelComponent?, earlier: ModelComponent?, in strip: inout WeightStrip,
    of problem: LinearProblem
  )
    throws -> MutableBuffer<Float>
  {
    let alphas = MutableBuffer<Float>(zeros: problem.matrix.rows.count * strip.lanes)
    try last.map(SparseFloats.init(component:))?.add(to: alphas, times: 1 + settings.momentum)
    try earlier.map(SparseFloats.init(component:))?.add(to: alphas, times: -settings.momentum)
    let raises = MutableBuffer<Float>(zeros: alphas.count)
    for index in 0..<alphas.count where alphas[index] < 0 {
      raises[index] = -alphas[index]
      alphas[index] = 0
    }
    Self.add(raises, of: problem, to: &strip)
    return alphas
  }

  /// Adds v ⊙ Σᵢ αᵢ yᵢ xᵢ to a strip, where v is 1 if it has no variances.
  private static func add(
    _ alphas: MutableBuffer<Float>, of problem: LinearProblem, to strip: inout WeightStrip
  ) {
    let columns = strip.columns
    let steps = MutableBuffer<Float>(zeros: 16)
    for (index, row) in problem.matrix.rows.enumerated() {
      for lane in 0..<columns.count { steps[lane] = -alphas[index * strip.lanes + lane] }
      guard steps.elements.contains(where: { $0 != 0 }) else { continue }
      problem.forEachColumn(ofRow: index, in: columns) { steps[$0 - columns.lowerBound].negate() }
      glossa_strip_update(strip.weights.start, strip.lanes, strip.stride, row, steps.start)
      for lane in 0..<columns.count { strip.bias[lane] += steps[lane] }
    }
    withExtendedLifetime((problem, steps)) {}
  }
}
