import Glossa

/// Sparse rows of features. Their pointers are valid while the matrix or a copy of it lives.
struct SparseMatrix {
  typealias Row = SparseVector

  let rows: [Row]
  let columnCount: Int
  /// The memory that the rows point into.
  let owners: [AnyObject]
  /// How many columns are of terms that the model is to know nothing of. No row has an entry there.
  var hiddenColumnCount = 0

  var knownColumnCount: Int { columnCount - hiddenColumnCount }

  var entryCount: Int { rows.reduce(0) { $0 + $1.count } }

  func selecting(_ indices: [Int]) -> SparseMatrix {
    SparseMatrix(
      rows: indices.map { rows[$0] }, columnCount: columnCount, owners: owners,
      hiddenColumnCount: hiddenColumnCount)
  }

  func transposed() -> SparseMatrix {
    var next = [Int](repeating: 0, count: columnCount)
    for row in rows { for entry in 0..<row.count { next[Int(row.ids[entry])] += 1 } }
    let ids = MutableBuffer<UInt32>(uninitializedCount: entryCount)
    let values = MutableBuffer<Float>(uninitializedCount: ids.count)
    var start = 0
    let columns = next.indices.map { column in
      let row = Row(ids: ids.start + start, values: values.start + start, count: next[column])
      next[column] = start
      start = start + row.count
      return row
    }
    for (index, row) in rows.enumerated() {
      for entry in 0..<row.count {
        let column = Int(row.ids[entry])
        ids[next[column]] = UInt32(index)
        values[next[column]] = row.values[entry]
        next[column] += 1
      }
    }
    return SparseMatrix(rows: columns, columnCount: rows.count, owners: [ids, values])
  }
}
