import CKernels
import Glossa

/// Some rows of a sparse matrix after dropout, both by row and by feature. Its memory is reused.
struct SparseBatch {
  /// Runs of entries: run r is `starts[r]..<starts[r + 1]` of `ids` and `values`.
  struct Runs {
    var starts = [0]
    var ids: [UInt32] = []
    var values: [Float] = []

    /// sums += Σ value · matrix[id], over the entries of one run.
    func addRows(of matrix: MutableBuffer<Float>, width: Int, run: Int, to sums: UnsafeMutablePointer<Float>)
    {
      let (start, count) = (starts[run], starts[run + 1] - starts[run])
      ids.withUnsafeBufferPointer { ids in
        values.withUnsafeBufferPointer { values in
          glossa_sum_rows(
            matrix.start, width, ids.baseAddress?.advanced(by: start),
            values.baseAddress?.advanced(by: start), count, sums)
        }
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
        byRow.values.append(row.values[entry] * dropout.gain)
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
        (byFeature.ids[place], byFeature.values[place]) = (UInt32(row), byRow.values[entry])
        tallies[Int(byRow.ids[entry])] += 1
      }
    }
    for id in features { tallies[Int(id)] = 0 }
  }
}

/// Leaves values out at random, and scales the rest up so that sums stay the same on average.
struct Dropout {
  /// What a value that is kept is multiplied by.
  let gain: Float
  private let threshold: UInt64
  private var generator: SeededGenerator

  /// Keeps everything.
  static var none: Dropout { Dropout(rate: 0, generator: SeededGenerator(seed: 0)) }

  init(rate: Double, generator: SeededGenerator) {
    gain = Float(1 / (1 - rate))
    threshold = UInt64(rate * 0x1p64)
    self.generator = generator
  }

  mutating func keeps() -> Bool { generator.next() >= threshold }
}
