import Glossa

/// What an SVM found for most of a problem's rows, from which the fit on all of them takes fewer passes.
///
/// It is the dual variables that carry over. The weights do not, since the features are scaled anew.
struct WarmStart {
  /// The rows that were fitted, in the order of the solutions.
  let rows: [Int]
  /// The rest of the problem's rows.
  let otherRows: [Int]
  /// The solution of each strip, under its first column.
  let solutions: [Int: DualSolution]
}

/// The dual variables α of one strip. They are only a start, so they keep the upper half of their bits.
struct DualSolution {
  let objective: Float
  private let lanes: Int
  private let values: MutableBuffer<UInt16>

  init(rowCount: Int, lanes: Int, objective: Float) {
    self.objective = objective
    self.lanes = lanes
    values = MutableBuffer(zeros: rowCount * lanes)
  }

  subscript(row: Int, lane: Int) -> Float {
    get { Float(bitPattern: UInt32(values[row &* lanes &+ lane]) &<< 16) }
    nonmutating set {
      values[row &* lanes &+ lane] = UInt16(truncatingIfNeeded: (newValue.bitPattern &+ 0x8000) &>> 16)
    }
  }
}
