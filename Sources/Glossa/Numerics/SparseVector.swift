import CKernels

/// The places and values of a vector's entries that are not zero, in memory that something else owns.
@usableFromInline
package typealias SparseVector = glossa_sparse_row

extension SparseVector {
  /// Calls `body` with some of the entries of two arrays, or all. The vector is valid during the call.
  @inlinable
  package static func with<Result>(
    ids: [UInt32], values: [Float], entries: Range<Int>? = nil, _ body: (SparseVector) -> Result
  ) -> Result {
    let entries = entries ?? ids.indices
    precondition(
      entries.lowerBound >= 0 && entries.upperBound <= min(ids.count, values.count), "no such entries")
    return ids.withUnsafeBufferPointer { ids in
      values.withUnsafeBufferPointer { values in
        body(
          SparseVector(
            ids: ids.baseAddress?.advanced(by: entries.lowerBound),
            values: values.baseAddress?.advanced(by: entries.lowerBound), count: entries.count))
      }
    }
  }

  /// The sum of the values.
  package var total: Float { UnsafeBufferPointer(start: values, count: count).reduce(0, +) }

  package var squaredLength: Float {
    var sums = SIMD4<Float>.zero
    for start in stride(from: 0, to: count - 3, by: 4) {
      let four = UnsafeRawPointer(values + start).loadUnaligned(as: SIMD4<Float>.self)
      sums += four * four
    }
    return (count / 4 * 4..<count).reduce(sums.sum()) { $0 + values[$1] * values[$1] }
  }
}

extension MatrixView {
  /// sums += x · self: the rows that `x` picks, each times its value. Every id must be below `rowCount`.
  @inlinable
  package func addRows(_ x: SparseVector, to sums: VectorView) {
    precondition(sums.count == columnCount && stride == columnCount, "shapes differ")
    glossa_sum_rows(start, columnCount, x.ids, x.values, x.count, sums.start)
  }

  /// sums += every row, in order.
  package func addAllRows(to sums: VectorView) {
    precondition(sums.count == columnCount && stride == columnCount, "shapes differ")
    glossa_sum_rows(start, columnCount, Array(0..<UInt32(rowCount)), nil, rowCount, sums.start)
  }
}
