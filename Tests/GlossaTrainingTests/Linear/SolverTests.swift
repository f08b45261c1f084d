import CKernels
import Glossa
import Testing

@testable import GlossaTraining

struct SolverTests {
  private static let (rowCount, featureCount) = (30, 6)

  private func problem(labelCount: Int, isMultiLabel: Bool = false) -> LinearProblem {
    var generator = SeededGenerator(seed: 6)
    let ids = MutableBuffer((0..<Self.featureCount).map(UInt32.init))
    let values = MutableBuffer((0..<Self.rowCount * 4).map { _ in Float(generator.uniform()) })
    let rows = (0..<Self.rowCount).map {
      SparseMatrix.Row(ids: ids.start + $0 % 3, values: values.start + 4 * $0, count: 4)
    }
    return LinearProblem(
      matrix: SparseMatrix(rows: rows, columnCount: Self.featureCount, owners: [ids, values]),
      targets: rows.indices.map { isMultiLabel && $0 % 2 == 0 ? [0, 2] : [$0 % labelCount] },
      labelWeights: (0..<labelCount).map { 1 + Float($0 % 2) }, isMultiLabel: isMultiLabel)
  }

  @Test(arguments: [(2, false), (3, false), (3, true)])
  func maximumEntropyGradientMatchesFiniteDifferences(labelCount: Int, isMultiLabel: Bool) {
    let objective = MaximumEntropySolver.Objective(
      problem(labelCount: labelCount, isMultiLabel: isMultiLabel), cost: 2)
    var generator = SeededGenerator(seed: 8)
    let weights = MutableBuffer(
      (0..<(Self.featureCount + 1) * objective.width).map {
        $0 % objective.width < labelCount ? Float(generator.normal()) : 0
      })
    let (gradient, unused) = (
      MutableBuffer<Float>(zeros: weights.count), MutableBuffer<Float>(zeros: weights.count)
    )
    _ = objective.value(at: weights, gradient: gradient)
    for index in 0..<weights.count {
      let values = [0.01, -0.01].map { (step: Float) in
        let moved = MutableBuffer(weights.elements)
        moved[index] += step
        return objective.value(at: moved, gradient: unused)
      }
      #expect(abs((values[0] - values[1]) / 0.02 - Double(gradient[index])) < 5e-3)
    }
  }

  /// At the minimum of the primal objective, wⱼ / vⱼ = 2 · cost · Σᵢ weightᵢ · yᵢ · slackᵢ · xᵢⱼ.
  @Test(arguments: [2, 3, 10], [Float(0), 0.7])
  func supportVectorsReachThePrimalMinimum(labelCount: Int, contrast: Float) throws {
    let problem = problem(labelCount: labelCount)
    let strip = try SupportVectorSolver(cost: 0.5, contrast: contrast, tolerance: 1e-10)
      .fit(problem, columns: 0..<problem.columnCount, monitor: ProgressMonitor())
    var pulls = [[Float]](
      repeating: [Float](repeating: 0, count: Self.featureCount), count: problem.columnCount)
    for (index, row) in problem.matrix.rows.enumerated() {
      var scores = [Float](repeating: 0, count: problem.columnCount)
      scores.withVectorView { strip.score(row, into: $0) }
      for column in scores.indices {
        let sign: Float = problem.columns(ofRow: index).contains(column) ? 1 : -1
        let pull = problem.weight(ofRow: index, positiveIn: nil) * sign * max(0, 1 - sign * scores[column])
        for entry in 0..<row.count { pulls[column][Int(row.ids[entry])] += pull * row.values[entry] }
      }
    }
    for column in pulls.indices {
      for feature in 0..<Self.featureCount {
        let place = feature * strip.stride + column
        let variance = contrast > 0 ? strip.weights[place + strip.lanes] : 1
        #expect(abs(strip.weights[place] - variance * pulls[column][feature]) < 0.01)
      }
    }
  }

  @Test(arguments: [2, 3, 10], [Float(0), 0.7])
  func aWarmStartLeadsToTheSameMinimum(labelCount: Int, contrast: Float) throws {
    let problem = problem(labelCount: labelCount)
    let columns = 0..<problem.columnCount
    var solver = SupportVectorSolver(cost: 0.5, contrast: contrast, tolerance: 1e-10, keepsDuals: true)
    let cold = try solver.fit(problem, columns: columns, monitor: ProgressMonitor())
    let rows = problem.matrix.rows.indices.filter { $0 % 5 > 0 }
    let part = try solver.fit(problem.selecting(rows), columns: columns, monitor: ProgressMonitor())
    solver.warmStart = WarmStart(
      rows: rows, otherRows: Array(stride(from: 0, to: Self.rowCount, by: 5)),
      solutions: [0: try #require(part.duals)])
    let warm = try solver.fit(problem, columns: columns, monitor: ProgressMonitor())
    #expect(zip(warm.weights.elements, cold.weights.elements).allSatisfy { abs($0 - $1) < 0.01 })
    #expect(zip(warm.bias, cold.bias).allSatisfy { abs($0 - $1) < 0.01 })
  }

  @Test func stripMemoryIsHandedOnOnlyOnceItIsFree() {
    let memory = StripMemory()
    let kept = memory.zeros(count: 8)
    kept[3] = 1
    func use() -> UnsafeMutablePointer<Float> {
      let buffer = memory.zeros(count: 8)
      #expect(buffer !== kept && buffer.elements.allSatisfy { $0 == 0 })
      buffer[5] = 2
      return buffer.start
    }
    #expect(use() == use())
    #expect(kept[3] == 1 && memory.zeros(count: 9).count == 9)
  }

  @Test(arguments: [1, 4, 8, 16])
  func dualKernelsAgreeWithTheirPortableTwins(lanes: Int) {
    let matrix = problem(labelCount: 2).matrix
    let results = [false, true].map { portable in
      let weights = MutableBuffer(
        (0..<2 * lanes * Self.featureCount).map { Float($0 / lanes % 2 * 9 + $0 % 7) })
      (portable ? glossa_contrast_variances_portable : glossa_contrast_variances)(
        weights.start, Self.featureCount, lanes, [Float](repeating: 0.3, count: lanes), 120, 0.7)
      let state = MutableBuffer(
        (0..<3 * lanes * Self.rowCount).map { $0 / lanes % 3 != 1 ? 0 : $0 % 5 < 2 ? Float(1) : -1 })
      let bias = MutableBuffer<Float>(zeros: lanes)
      var active = Array(0..<Self.rowCount)
      var count = active.count
      let gain = matrix.rows.withUnsafeBufferPointer {
        var problem = glossa_dual_problem(
          rows: $0.baseAddress, weights: weights.start, lanes: lanes, stride: 2 * lanes, state: state.start,
          bias: bias.start)
        return (portable ? glossa_improve_duals_portable : glossa_improve_duals)(
          &problem, &active, &count, 0.05)
      }
      #expect(gain > 1)
      return [weights, state, bias].flatMap { $0.elements } + [Float(gain), Float(count)]
    }
    withExtendedLifetime(matrix) {}
    #expect(zip(results[0], results[1]).allSatisfy { abs($0 - $1) <= 1e-4 * (1 + abs($0)) })
  }

  @Test func naiveBayesWeightsAreLogProbabilities() throws {
    let strip = try NaiveBayesSolver(smoothing: 0.5).fit(
      problem(labelCount: 3), columns: 0..<3, monitor: ProgressMonitor())
    let shared = try #require(strip.shared)
    for label in 0..<3 {
      let total = (0..<Self.featureCount).reduce(Float(0)) {
        $0 + expf(strip.weights[$1 * strip.stride + label] + shared[label])
      }
      #expect(abs(total - 1) < 1e-5)
    }
  }

  /// Σ aᵢ (xᵢ - cᵢ)² / 2 + l1 · ‖x‖₁ is least where each cᵢ has been drawn towards zero by l1 / aᵢ.
  @Test(arguments: [Float(0), 1.5])
  func lbfgsFindsAKnownMinimum(l1: Float) throws {
    let (curvatures, centers): ([Float], [Float]) = ([1, 10, 0.5, 3], [2, -1, 1, -0.25])
    let x = MutableBuffer<Float>(zeros: 4)
    try LBFGS(l1: l1, tolerance: 1e-9).minimize(x) { x, gradient in
      (0..<4).reduce(0) { sum, i in
        gradient[i] = curvatures[i] * (x[i] - centers[i])
        return sum + Double(gradient[i] * (x[i] - centers[i]) / 2)
      }
    }
    for i in 0..<4 {
      #expect(
        abs(x[i] - Float(signOf: centers[i], magnitudeOf: max(0, abs(centers[i]) - l1 / curvatures[i])))
          < 1e-2)
    }
  }
}
