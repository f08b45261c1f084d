import CKernels
import Glossa

/// Weights while they are learned: a row for each feature, with a column for each answer.
///
/// Most features are rare and only ever touch a few columns. So a row starts as an empty list of entries, and
/// turns dense when the list gets long. Memory follows the weights in use, however many answers there are.
final class GrowingMatrix {
  struct Entry {
    var column: UInt32
    var value: Float
  }

  private struct Row {
    /// The row's first entry, or its number among the dense rows.
    var start: UInt32
    var count: UInt32
    static var dense: UInt32 { .max }
  }

  /// Zeroed memory that is handed out in pieces. Growing moves it, so pieces are known by offset.
  private struct Arena<Element: BitwiseCopyable> {
    private var storage = MutableBuffer<Element>(zeros: 0)
    private(set) var start: UnsafeMutablePointer<Element>
    private(set) var count = 0

    init() { start = storage.start }

    mutating func allocate(_ size: Int) -> Int {
      if count + size > storage.count {
        let larger = MutableBuffer<Element>(uninitializedCount: 2 * (count + size) + 4096)
        larger.start.initialize(from: start, count: count)
        storage = larger
        start = larger.start
      }
      memset(start + count, 0, size * MemoryLayout<Element>.stride)
      count += size
      return count - size
    }
  }

  let stride: Int
  private let rows: MutableBuffer<Row>
  private let longestList: Int
  /// Scratch memory for `addRows(of:to:)`.
  @exclusivity(unchecked) private var denseRows = MutableBuffer<UInt32>(zeros: 0)
  @exclusivity(unchecked) private var denseEnds = MutableBuffer<Int>(zeros: 0)
  @exclusivity(unchecked) private var lists = MutableBuffer<(row: Row, token: Int)>(zeros: 0)
  @exclusivity(unchecked) private var entries = Arena<Entry>()
  @exclusivity(unchecked) private var dense = Arena<Float>()

  init(rowCount: Int, stride: Int) {
    self.stride = stride
    rows = MutableBuffer(zeros: rowCount)
    longestList = max(2, stride / 16 * 2)
  }

  var rowCount: Int { rows.count }

  /// Asks for the memory that tells where these rows are.
  func prefetch(_ ids: UnsafeBufferPointer<UInt32>) {
    let rows = rows.start
    for id in ids { glossa_prefetch(rows + Int(id)) }
  }

  /// Adds the rows of each token's features to that token's row of `sums`.
  func addRows(of sample: FeatureSample, to matrix: MatrixView) {
    precondition(matrix.rowCount == sample.length && matrix.columnCount == self.stride, "shapes differ")
    let sums = matrix.elements.start
    let rows = rows.start
    let dense = dense.start
    let entries = entries.start
    let stride = stride
    if denseRows.count <= sample.all.count || denseEnds.count < sample.length {
      let size = 2 * max(sample.all.count, sample.length)
      denseRows = .init(zeros: size)
      denseEnds = .init(zeros: size)
      lists = .init(zeros: size)
    }
    let features = sample.others
    let denseRows = denseRows.start
    let denseEnds = denseEnds.start
    let lists = lists.start
    var denseCount = 0
    var listCount = 0
    prefetch(sample.all)
    // The whole sentence is sorted out before anything is added, so that its cache misses overlap. Every row is
    // written down as both kinds and counted as at most one, so that no branch is mispredicted.
    for token in 0..<sample.length {
      for id in features[token] {
        let row = rows[Int(id)]
        denseRows[denseCount] = row.start
        lists[listCount] = (row, token)
        denseCount &+= (row.count == Row.dense).indicator
        listCount &+= (row.count &+ 1 > 1).indicator
      }
      denseEnds[token] = denseCount
    }
    for index in 0..<listCount { glossa_prefetch(entries + Int(lists[index].row.start)) }
    for index in 0..<denseCount {
      glossa_prefetch(dense + Int(denseRows[index]) &* stride)
      glossa_prefetch(dense + Int(denseRows[index]) &* stride + 16)
    }
    var start = 0
    for token in 0..<sample.length where denseEnds[token] > start {
      glossa_sum_rows(
        dense, stride, denseRows + start, nil, denseEnds[token] &- start, sums + token &* stride)
      start = denseEnds[token]
    }
    for (row, token) in UnsafeBufferPointer(start: lists, count: listCount) {
      let sums = sums + token &* stride
      // Most lists are one pair, and the spare entry of an odd list is zero.
      var pair = entries + Int(row.start)
      let end = pair + Int(row.count)
      repeat {
        sums[Int(pair[0].column)] += pair[0].value
        sums[Int(pair[1].column)] += pair[1].value
        pair += 2
      } while pair < end
    }
  }

  /// row[column] += amount. A list takes no new entry for an amount smaller than `least`.
  @inline(__always)
  func add(_ amount: Float, toRow id: UInt32, column: UInt32, least: Float = 0) {
    let row = rows[Int(id)]
    guard row.count != Row.dense else { return values(of: row)[Int(column)] += amount }
    let list = list(of: row)
    if let index = list.firstIndex(where: { $0.column == column }) {
      list[index].value += amount
    } else if amount.magnitude >= least {
      append(Entry(column: column, value: amount), toRow: Int(id))
    }
  }

  /// Calls `body` with each weight of a row that may not be zero, and its column.
  @inline(__always)
  func forEachWeight(inRow id: Int, _ body: (_ column: Int, inout Float) -> Void) {
    let row = rows[id]
    if row.count == Row.dense {
      let values = values(of: row)
      for column in 0..<stride { body(column, &values[column]) }
    } else {
      let list = list(of: row)
      for index in list.indices { body(Int(list[index].column), &list[index].value) }
    }
  }

  /// self += factor · twin, where `twin` was given the same rows and columns in the same order.
  func add(_ twin: GrowingMatrix, times factor: Float) {
    precondition(twin.dense.count == dense.count && twin.entries.count == entries.count, "not a twin")
    BLAS.add(
      VectorView(start: twin.dense.start, count: dense.count), times: factor,
      to: VectorView(start: dense.start, count: dense.count))
    for index in 0..<entries.count { entries.start[index].value += factor * twin.entries.start[index].value }
  }

  private func list(of row: Row) -> UnsafeMutableBufferPointer<Entry> {
    UnsafeMutableBufferPointer(start: entries.start + Int(row.start), count: Int(row.count))
  }

  private func values(of row: Row) -> UnsafeMutablePointer<Float> { dense.start + Int(row.start) &* stride }

  private func append(_ entry: Entry, toRow id: Int) {
    var row = rows[id]
    let count = Int(row.count)
    guard count < longestList else {
      rows[id] = Row(start: UInt32(dense.allocate(stride) / stride), count: Row.dense)
      for entry in list(of: row) { values(of: rows[id])[Int(entry.column)] = entry.value }
      return values(of: rows[id])[Int(entry.column)] = entry.value
    }
    // A list has room for 2, 4, 8... entries.
    if count != 1 && count.nonzeroBitCount <= 1 {
      let start = entries.allocate(max(2, 2 * count))
      (entries.start + start).update(from: entries.start + Int(row.start), count: count)
      row.start = UInt32(start)
    }
    entries.start[Int(row.start) + count] = entry
    rows[id] = Row(start: row.start, count: row.count + 1)
  }
}
