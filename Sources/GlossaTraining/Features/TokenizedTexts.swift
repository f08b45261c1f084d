import Glossa

/// Texts as sequences of word numbers, with the commonest words first.
struct TokenizedTexts {
  /// Consecutive texts, each as 0, its words, and 1.
  struct Block {
    let words: MutableBuffer<UInt32>
    let ends: [Int]

    var sequence: UnsafeBufferPointer<UInt32> { UnsafeBufferPointer(words.elements) }

    /// A text's words, without its two marks.
    func text(_ index: Int) -> Slice<UnsafeBufferPointer<UInt32>> {
      sequence[(index == 0 ? 0 : ends[index - 1]) + 1..<ends[index] - 1]
    }
  }

  let blocks: [Block]
  /// Every distinct word.
  let spellings: StringTable
  /// How often each occurs.
  let frequencies: [UInt32]

  var wordCount: Int { blocks.reduce(0) { $0 + $1.words.count - 2 * $1.ends.count } }

  init(_ texts: ArraySlice<String>, rules: WordReader.Rules, monitor: ProgressMonitor) throws {
    let ranges = Self.blockRanges(of: texts)
    let done = Locked(0)
    // Each thread numbers words by itself. Merged in order, the numbers are those that one thread would give.
    let shards = try Parallel.mapBlocks(of: ranges.count, size: Parallel.share(of: ranges.count)) { shard in
      var reader = WordReader(rules)
      var table = Self.tableOfMarks
      var words: [UInt32] = []
      var frequencies: [UInt32] = []
      let blocks = try ranges[shard].map { range in
        words.removeAll(keepingCapacity: true)
        let ends = texts[range].map { text in
          words.append(0)
          reader.appendWords(of: text, to: &words, table: &table)
          words.append(1)
          return words.count
        }
        frequencies += repeatElement(0, count: table.count - frequencies.count)
        frequencies.withUnsafeMutableBufferPointer { for word in words { $0[Int(word)] &+= 1 } }
        try monitor.report("Reading words", done.increment(), of: ranges.count)
        return Block(words: MutableBuffer(words), ends: ends)
      }
      return (blocks: blocks, table: table, frequencies: frequencies)
    }

    // The first shard's table takes in the words of the others.
    var merged = shards.first?.table ?? Self.tableOfMarks
    var totals = shards.first?.frequencies ?? [0, 0]
    let numbers = shards.enumerated().map { index, shard in
      (0..<shard.frequencies.count).map { word in
        guard index > 0 else { return word }
        let number = Int(shard.table.withBytes(at: word) { merged.insert($0) })
        if number == totals.count { totals.append(0) }
        totals[number] &+= shard.frequencies[word]
        return number
      }
    }
    (totals[0], totals[1]) = (.max, .max)
    let order = descendingOrder(of: totals)
    var ranks = [UInt32](repeating: 0, count: order.count)
    for (rank, number) in order.enumerated() { ranks[number] = UInt32(rank) }
    Parallel.forEach(shards.count) { shard in
      numbers[shard].map { ranks[$0] }.withUnsafeBufferPointer { ranks in
        for words in shards[shard].blocks.map(\.words.elements) {
          for index in words.indices { words[index] = ranks[Int(words[index])] }
        }
      }
    }
    blocks = shards.flatMap(\.blocks)
    spellings = merged.table(selecting: order)
    frequencies = order.map { totals[$0] }
  }

  private static var tableOfMarks: StringTable.Builder {
    var table = StringTable.Builder()
    for mark in Vocabulary.endMarks { table.insert(mark) }
    return table
  }

  /// Runs of texts of about 64 kB each, or a sixty-fourth of a large corpus.
  private static func blockRanges(of texts: ArraySlice<String>) -> [Range<Int>] {
    let blockSize = max(1 << 16, texts.reduce(0) { $0 + $1.utf8.count } / 64)
    var ranges: [Range<Int>] = []
    var (start, size) = (texts.startIndex, 0)
    for index in texts.indices {
      size += texts[index].utf8.count + 16
      guard size >= blockSize || index == texts.endIndex - 1 else { continue }
      ranges.append(start..<index + 1)
      (start, size) = (index + 1, 0)
    }
    return ranges
  }
}

/// The positions of `counts` from the largest count to the smallest, with ties in order.
func descendingOrder(of counts: [UInt32]) -> [Int] {
  // Most counts are small, and those are dealt into buckets instead of being sorted.
  let large = 1024
  var next = [Int](repeating: 0, count: large + 1)
  for count in counts { next[large - min(Int(clamping: count), large)] &+= 1 }
  let largeCount = next[0]
  next = offsets(ofLengths: next)
  var order = [Int](repeating: 0, count: counts.count)
  for (position, count) in counts.enumerated() {
    let bucket = large - min(Int(clamping: count), large)
    order[next[bucket]] = position
    next[bucket] &+= 1
  }
  order[..<largeCount].sort { counts[$0] > counts[$1] }
  return order
}
