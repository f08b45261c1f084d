import Glossa

/// Fits one strip of weights from blocks of rows, in as many passes over them as it needs.
protocol StripLearner: AnyObject {
  /// - Parameters:
  ///   - rows: Those of the block to learn from, which are the same in every pass.
  ///   - firstRow: How many rows the blocks before this one have.
  func learn(from block: LinearProblem, rows: [Int], firstRow: Int) throws

  /// Returns the weights, unless another pass is needed.
  func endPass() -> WeightStrip?
}

/// An SVM whose weights stay in memory, and whose dual variables wait on disk.
final class SupportVectorLearner: StripLearner {
  /// Stands for the first α of a row that was dropped, all of whose α are zero.
  private static let dropped: Float = -1

  private let solver: SupportVectorSolver
  private var strip: WeightStrip
  private let file: ScratchFile
  private let start: Int
  private var generator: SeededGenerator
  /// Pass 0 only counts, for the contrast.
  private var pass: Int
  private var positiveEntryCounts: [Float]
  private var entryCount = 0
  private var gain: Float = 0
  private var objective: Float = 0

  init(
    _ solver: SupportVectorSolver, columns: Range<Int>, featureCount: Int, rowCount: Int, file: ScratchFile
  ) {
    self.solver = solver
    self.file = file
    strip = WeightStrip(columns: columns, featureCount: featureCount, hasVariances: solver.contrast > 0)
    start = file.reserve(4 * rowCount * strip.lanes).lowerBound
    generator = SeededGenerator(seed: solver.seed, stream: columns.lowerBound)
    pass = solver.contrast > 0 ? 0 : 1
    positiveEntryCounts = Array(repeating: 0, count: strip.lanes)
  }

  func learn(from block: LinearProblem, rows: [Int], firstRow: Int) throws {
    guard pass > 0 else {
      let part = block.selecting(rows)
      let counts = FeatureContrast(strength: solver.contrast).count(part, into: strip)
      positiveEntryCounts = zip(positiveEntryCounts, counts).map(+)
      entryCount += part.matrix.entryCount
      return
    }
    let lanes = strip.lanes
    let count = block.matrix.rows.count * lanes
    let offset = start + 4 * firstRow * lanes
    let duals: MutableBuffer<Float> =
      pass == 1 ? MutableBuffer(zeros: count) : try file.read(offset..<offset + 4 * count)
    // Rows that were dropped get another look on passes 2, 4, 8 and so on.
    let visited = pass.nonzeroBitCount == 1 ? rows : rows.filter { duals[$0 * lanes] != Self.dropped }
    for row in visited { duals[row * lanes] = max(0, duals[row * lanes]) }
    var kept = visited
    gain += solver.improve(&strip, on: block, rows: &kept, duals: duals, generator: &generator)
    var isKept = [Bool](repeating: false, count: block.matrix.rows.count)
    for row in kept { isKept[row] = true }
    for row in visited where !isKept[row] { duals[row * lanes] = Self.dropped }
    try file.write(StoredArray(duals), at: offset)
  }

  func endPass() -> WeightStrip? {
    defer {
      pass += 1
      gain = 0
    }
    guard pass > 0 else {
      FeatureContrast(strength: solver.contrast).writeVariances(
        into: strip, entryCounts: positiveEntryCounts, entryCount: Float(entryCount))
      return nil
    }
    objective += gain
    return gain <= solver.tolerance * objective || pass == 200 ? strip : nil
  }
}

/// Naive Bayes, which needs one pass.
final class NaiveBayesLearner: StripLearner {
  private let solver: NaiveBayesSolver
  private let knownFeatureCount: Int
  private var sides: [NaiveBayesSolver.Side]

  init(_ solver: NaiveBayesSolver, sides: [NaiveBayesSolver.Side], knownFeatureCount: Int) {
    self.solver = solver
    self.sides = sides
    self.knownFeatureCount = knownFeatureCount
  }

  func learn(from block: LinearProblem, rows: [Int], firstRow: Int) {
    let part = block.selecting(rows)
    for index in sides.indices { sides[index].add(part) }
  }

  func endPass() -> WeightStrip? { solver.strip(from: sides, knownFeatureCount: knownFeatureCount) }
}
