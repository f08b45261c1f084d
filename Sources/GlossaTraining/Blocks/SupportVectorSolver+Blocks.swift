import Glossa

extension SupportVectorSolver {
  /// Improves a strip on one block of a larger problem, by block coordinate descent on the dual (Yu et al., 2010).
  ///
  /// - Parameters:
  ///   - rows: Those of the block to visit. On return, those that are worth another visit.
  ///   - duals: The α of each of the block's rows, a lane each. None is negative.
  /// - Returns: The gain in the dual objective.
  func improve(
    _ strip: inout WeightStrip, on block: LinearProblem, rows: inout [Int], duals: MutableBuffer<Float>,
    passCount: Int = 1, generator: inout SeededGenerator
  ) -> Float {
    let lanes = strip.lanes
    let part = block.selecting(rows)
    let dual = DualProblem(part, strip: strip, cost: cost)
    for (lane, bias) in strip.bias.enumerated() { dual.bias[lane] = bias }
    for (index, row) in rows.enumerated() {
      dual.duals(ofRow: index).update(from: duals.start + row * lanes, count: lanes)
    }
    var active = Array(rows.indices)
    var gain: Float = 0
    for _ in 0..<passCount {
      generator.shuffle(&active)
      gain += dual.improve(rows: &active, shrinkingAbove: 0.05)
    }
    for (index, row) in rows.enumerated() {
      (duals.start + row * lanes).update(from: dual.duals(ofRow: index), count: lanes)
    }
    strip.bias = Array(dual.bias.elements.prefix(strip.columns.count))
    rows = active.map { rows[$0] }
    withExtendedLifetime((part, dual)) {}
    return gain
  }
}

extension WeightStrip {
  /// A strip of zeros for an SVM.
  init(columns: Range<Int>, featureCount: Int, hasVariances: Bool) {
    let lanes = Self.lanes(for: columns)
    let stride = hasVariances ? 2 * lanes : lanes
    self.init(
      columns: columns, weights: MutableBuffer(zeros: featureCount * stride), lanes: lanes, stride: stride,
      bias: columns.map { _ in 0 })
  }

  /// Writes this strip's part of each row's scores, which have a column for each label.
  func score(_ matrix: SparseMatrix, into scores: MatrixView, columnCount: Int) {
    for (index, row) in matrix.rows.enumerated() {
      let output = scores[index]
      score(row, into: output.part(columnCount == 1 ? 1..<2 : columns))
      if columnCount == 1 { output[0] = -output[1] }
    }
    withExtendedLifetime(matrix) {}
  }
}
