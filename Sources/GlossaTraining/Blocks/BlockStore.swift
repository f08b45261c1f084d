import Glossa

/// The training examples' term counts, in blocks on disk, each a random part of the corpus.
struct BlockStore {
  private let file: ScratchFile
  private var blocks: [(place: Range<Int>, firstRow: Int)] = []
  private(set) var rowCount = 0
  private(set) var largestRowCount = 0
  private(set) var tally: BlockTally
  let vocabulary: Vocabulary

  init(vocabulary: Vocabulary) throws {
    file = try ScratchFile()
    tally = BlockTally(termCount: vocabulary.count)
    self.vocabulary = vocabulary
  }

  var featureCount: Int { vocabulary.count }

  mutating func append(_ block: CountBlock) throws {
    let (_, place) = try Parallel.both(
      { tally.add(block) }, { [file] in try file.append(block.component.packed()) })
    blocks.append((place, rowCount))
    rowCount += block.rowCount
    largestRowCount = max(largestRowCount, block.rowCount)
  }

  /// Calls `body` with each block, in an order that `pass` decides.
  func forEachBlock(
    pass: Int, monitor: ProgressMonitor, stage: String,
    _ body: (_ block: CountBlock, _ firstRow: Int) throws -> Void
  ) throws {
    var order = blocks
    var generator = SeededGenerator(seed: 0, stream: pass)
    generator.shuffle(&order)
    for (index, block) in order.enumerated() {
      try monitor.report("\(stage), pass \(pass)", index, of: order.count)
      let bytes: MutableBuffer<UInt8> = try file.read(block.place)
      try body(CountBlock(component: ModelComponent(packed: StoredArray(bytes))), block.firstRow)
    }
  }
}
