import Glossa

/// The gradient of a batch's loss by some rows of parameters, not yet computed.
///
/// Each is computed into scratch memory just before its update, so no copy of the whole gradient exists, and
/// no sum depends on which thread took it.
struct Gradient {
  let parameters: AdamParameters
  let rows: Range<Int>
  /// Overwrites a matrix of the shape of those rows.
  let compute: (MatrixView) -> Void

  /// The gradient by a bias: the sum of the gradients by the rows that it was added to.
  static func ofBias(_ bias: AdamParameters, errors: MatrixView) -> Gradient {
    Gradient(parameters: bias, rows: 0..<1) { sums in
      sums[0].fill(with: 0)
      errors.addAllRows(to: sums[0])
    }
  }
}
