import CKernels
import Glossa

/// Sparse rows of features. Their pointers are valid while the matrix or a copy of it lives.
struct SparseMatrix {
  typealias Row = glossa_sparse_row

  let rows: [Row]
  let columnCount: Int
  /// The memory that the rows point into.
  let owners: [AnyObject]

  var entryCount: Int { rows.reduce(0) { $0 + $1.count } }

  func selecting(_ indices: [Int]) -> SparseMatrix {
    SparseMatrix(rows: indices.map { rows[$0] }, columnCount: columnCount, owners: owners)
  }

  func transposed() -> SparseMatrix {
    var next = [Int](repeating: 0, count: columnCount)
    for row in rows { for entry in 0..<row.count { next[Int(row.ids[entry])] += 1 } }
    let ids = MutableBuffer<UInt32>(uninitializedCount: entryCount)
    let values = MutableBuffer<Float>(uninitializedCount: ids.count)
    var start = 0
    let columns = next.indices.map { column in
      let row = Row(ids: ids.start + start, values: values.start + start, count: next[column])
      (next[column], start) = (start, start + row.count)
      return row
    }
    for (index, row) in rows.enumerated() {
      for entry in 0..<row.count {
        let column = Int(row.ids[entry])
        (ids[next[column]], values[next[column]]) = (UInt32(index), row.values[entry])
        next[column] += 1
      }
    }
    return SparseMatrix(rows: columns, columnCount: rows.count, owners: [ids, values])
  }
}

extension SparseMatrix.Row {
  var squaredLength: Float {
    var sums = SIMD4<Float>.zero
    for start in stride(from: 0, to: count - 3, by: 4) {
      let four = UnsafeRawPointer(values + start).loadUnaligned(as: SIMD4<Float>.self)
      sums += four * four
    }
    return (count / 4 * 4..<count).reduce(sums.sum()) { $0 + values[$1] * values[$1] }
  }
}
