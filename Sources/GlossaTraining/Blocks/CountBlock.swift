import Glossa

/// The term counts and the labels of some examples, from which any weighting's features are made.
final class CountBlock: StoredComponent {
  private let ids: StoredArray<UInt32>
  private let counts: StoredArray<UInt16>
  /// For each row: its known and unknown word terms, and its known and unknown character terms.
  private let shapes: StoredArray<SIMD4<Int32>>
  /// For each row: 1 if trials must not learn from it, the number of its labels, and those labels.
  private let answers: StoredArray<Int32>

  /// The labels of each row.
  let targets: [[Int]]
  /// The rows that trials learn from: those that are neither held out, nor like one that is.
  let trialRows: [Int]

  var rowCount: Int { shapes.count }

  convenience init(
    texts: [String], targets: [[Int]], isWithheld: (Int) -> Bool, vocabulary: Vocabulary,
    rules: WordReader.Rules
  ) {
    let parts = Parallel.mapBlocks(of: texts.count, size: 128) { block in
      var counter = TermCounter(vocabulary, rules: rules)
      var ids: [UInt32] = []
      var counts: [UInt16] = []
      let shapes = texts[block].map { text in
        let row = counter.countTerms(in: text)
        ids += UnsafeBufferPointer(start: row.ids, count: row.count)
        counts += UnsafeBufferPointer(start: row.counts, count: row.count)
        return SIMD4(row.words.known, row.words.unknown, row.characters.known, row.characters.unknown)
      }
      return (ids: ids, counts: counts, shapes: shapes)
    }
    var answers: [Int32] = []
    for (row, labels) in targets.enumerated() {
      answers += [isWithheld(row) ? 1 : 0, Int32(labels.count)]
      answers += labels.map(Int32.init)
    }
    self.init(
      ids: Self.joined(parts.map(\.ids)), counts: Self.joined(parts.map(\.counts)),
      shapes: Self.joined(parts.map(\.shapes)), answers: StoredArray(answers))
  }

  convenience init(component: ModelComponent) throws {
    self.init(
      ids: try component.section("ids"), counts: try component.section("counts"),
      shapes: try component.section("shapes"), answers: try component.section("answers"))
  }

  private init(
    ids: StoredArray<UInt32>, counts: StoredArray<UInt16>, shapes: StoredArray<SIMD4<Int32>>,
    answers: StoredArray<Int32>
  ) {
    self.ids = ids
    self.counts = counts
    self.shapes = shapes
    self.answers = answers
    var alone: [Int32: [Int]] = [:]
    var trialRows: [Int] = []
    var position = 0
    targets = (0..<shapes.count).map { row in
      if answers[position] == 0 { trialRows.append(row) }
      let labels = answers.buffer[position + 2..<position + 2 + Int(answers[position + 1])]
      position = labels.endIndex
      guard labels.count == 1, let label = labels.first else { return labels.map(Int.init) }
      if alone[label] == nil { alone[label] = [Int(label)] }
      return alone[label] ?? []
    }
    self.trialRows = trialRows
  }

  var component: ModelComponent {
    ModelComponent(
      kind: "count_block",
      sections: ["ids": ids.bytes, "counts": counts.bytes, "shapes": shapes.bytes, "answers": answers.bytes])
  }

  /// The rows' counts, which are valid while the block lives.
  var rows: [TermCounts] {
    guard let ids = ids.buffer.baseAddress, let counts = counts.buffer.baseAddress else { return [] }
    var start = 0
    return shapes.buffer.map { shape in
      let row = TermCounts(
        ids: ids + start, counts: counts + start, words: .init(known: shape[0], unknown: shape[1]),
        characters: .init(known: shape[2], unknown: shape[3]))
      start += row.count
      return row
    }
  }

  /// - Parameter isKnown: Which terms the model knows, if not all.
  func features(_ scaling: TermScaling, featureCount: Int, isKnown: [Bool]? = nil) -> SparseMatrix {
    var rows = rows
    var owners: [AnyObject] = [self]
    if let isKnown {
      var filter = TermFilter(isKnown: isKnown, entryCount: ids.count)
      rows = rows.map { filter.known(of: $0) }
      owners = [filter.ids, filter.counts]
    }
    let values = MutableBuffer<Float>(uninitializedCount: ids.count)
    let first = rows.first?.ids
    let places = rows.map { values.start + ($0.ids - (first ?? $0.ids)) }
    Parallel.forEachBlock(of: rows.count, size: 256) { block in
      for row in block { scaling.scale(rows[row], into: places[row]) }
    }
    return SparseMatrix(
      rows: zip(rows, places).map { SparseMatrix.Row(ids: $0.ids, values: $1, count: $0.count) },
      columnCount: featureCount, owners: owners + [values])
  }

  private static func joined<Element>(_ parts: [[Element]]) -> StoredArray<Element> {
    let memory = MutableBuffer<Element>(uninitializedCount: parts.reduce(0) { $0 + $1.count })
    var start = 0
    for part in parts {
      (memory.start + start).initialize(from: part, count: part.count)
      start += part.count
    }
    return StoredArray(memory)
  }
}
