/// The examples that a report shows, in bounded memory: the most confident mistakes, and the most
/// confident examples of each cell of the confusion matrix.
struct ExampleSample: Sendable {
  static let mistakeLimit = 50
  /// The most examples kept over all cells. As cells multiply, each keeps fewer.
  static let capacity = 4000

  private(set) var mistakes: [JudgedExample] = []
  private(set) var byCell: [ConfusionMatrix.Cell: [JudgedExample]] = [:]
  private var cellLimit = 12
  private var count = 0

  mutating func add(_ example: JudgedExample, in cells: [ConfusionMatrix.Cell]) {
    if !example.isCorrect { mistakes.rank(example, limit: Self.mistakeLimit) }
    var seen: Set<ConfusionMatrix.Cell> = []
    for cell in cells where cells.count == 1 || seen.insert(cell).inserted { add(example, to: cell) }
  }

  mutating func add(_ other: ExampleSample) {
    for example in other.mistakes { mistakes.rank(example, limit: Self.mistakeLimit) }
    for (cell, examples) in other.byCell.sorted(by: { $0.key.precedes($1.key) }) {
      for example in examples { add(example, to: cell) }
    }
  }

  private mutating func add(_ example: JudgedExample, to cell: ConfusionMatrix.Cell) {
    while count >= Self.capacity, cellLimit > 1 {
      cellLimit /= 2
      byCell = byCell.mapValues { Array($0.prefix(cellLimit)) }
      count = byCell.values.reduce(0) { $0 + $1.count }
    }
    guard count < Self.capacity || byCell[cell] != nil else { return }
    if byCell[cell, default: []].rank(example, limit: cellLimit) { count += 1 }
  }
}

extension [JudgedExample] {
  /// Gives `example` its place among the `limit` most confident, after its equals, unless it is a repeat.
  ///
  /// - Returns: Whether the list grew.
  @discardableResult
  mutating func rank(_ example: JudgedExample, limit: Int) -> Bool {
    let confidence = example.confidence
    let place = lastIndex { $0.confidence >= confidence }.map { $0 + 1 } ?? 0
    guard place < limit, !contains(where: { $0.content == example.content && $0.actual == example.actual })
    else {
      return false
    }
    insert(example, at: place)
    guard count > limit else { return true }
    removeLast()
    return false
  }
}
