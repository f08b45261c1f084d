import Glossa

/// Some rows of a sparse matrix after dropout, both by row and by feature. Its memory is reused.
struct SparseBatch {
  /// Runs of entries: run r is `starts[r]..<starts[r + 1]` of `ids` and `values`.
  struct Runs {
    var starts = [0]
    var ids: [UInt32] = []
    var values: [Float] = []

    /// sums += Σ value · matrix[id], over the entries of one run.
    func addRows(of matrix: MatrixView, run: Int, to sums: VectorView) {
      SparseVector.with(ids: ids, values: values, entries: starts[run]..<starts[run + 1]) {
        matrix.addRows($0, to: sums)
      }
    }
  }

  /// For each row, its features.
  private(set) var byRow = Runs()
  /// For each of `features`, the rows that have it.
  private(set) var byFeature = Runs()
  /// The distinct features of the batch.
  private(set) var features: [UInt32] = []
  /// A count or a place for each feature, which is zero between calls.
  private let tallies: MutableBuffer<Int32>

  init(featureCount: Int) { tallies = MutableBuffer(zeros: featureCount) }

  var rowCount: Int { byRow.starts.count - 1 }

  mutating func load(_ rows: some Sequence<SparseMatrix.Row>, dropout: inout Dropout) {
    byRow.starts.removeLast(rowCount)
    byRow.ids.removeAll(keepingCapacity: true)
    byRow.values.removeAll(keepingCapacity: true)
    for row in rows {
      for entry in 0..<row.count where dropout.keeps() {
        byRow.ids.append(row.ids[entry])
        byRow.values.append(row.values[entry] * dropout.scale)
      }
      byRow.starts.append(byRow.ids.count)
    }
  }

  /// Fills `features` and `byFeature`, by a counting sort.
  mutating func transpose() {
    features.removeAll(keepingCapacity: true)
    for id in byRow.ids {
      if tallies[Int(id)] == 0 { features.append(id) }
      tallies[Int(id)] += 1
    }
    byFeature = Runs(starts: [0], ids: byRow.ids, values: byRow.values)
    for id in features {
      let start = byFeature.starts[byFeature.starts.count - 1]
      byFeature.starts.append(start + Int(tallies[Int(id)]))
      tallies[Int(id)] = Int32(start)
    }
    for row in 0..<rowCount {
      for entry in byRow.starts[row]..<byRow.starts[row + 1] {
        let place = Int(tallies[Int(byRow.ids[entry])])
        byFeature.ids[place] = UInt32(row)
        byFeature.values[place] = byRow.values[entry]
        tallies[Int(byRow.ids[entry])] += 1
      }
    }
    for id in features { tallies[Int(id)] = 0 }
  }
}
