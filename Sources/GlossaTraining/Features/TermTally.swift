import Glossa

/// For each term, how many of some texts have it, and how often it occurs in them.
struct TermTally {
  /// The texts, then the occurrences.
  private var counts: [SIMD2<UInt32>]
  private(set) var textCount: Int

  /// Each thread tallies a share of the texts.
  init(of texts: [TermCounts], termCount: Int) {
    let shares = Parallel.mapBlocks(of: texts.count, size: max(4096, Parallel.share(of: texts.count))) {
      block in
      var counts = [SIMD2<UInt32>](repeating: .zero, count: termCount)
      for text in texts[block] {
        counts.withUnsafeMutableBufferPointer { counts in
          for entry in 0..<text.count {
            counts[Int(text.ids[entry])] &+= SIMD2(1, UInt32(text.counts[entry]))
          }
        }
      }
      return counts
    }
    counts = shares.first ?? Array(repeating: .zero, count: termCount)
    for share in shares.dropFirst() {
      for term in 0..<termCount { counts[term] &+= share[term] }
    }
    textCount = texts.count
  }

  mutating func remove(_ texts: [TermCounts]) {
    let removed = TermTally(of: texts, termCount: counts.count)
    for term in counts.indices { counts[term] &-= removed.counts[term] }
    textCount -= texts.count
  }

  /// Whether each term occurs `minimumCount` times or more.
  func terms(reaching minimumCount: Int) -> [Bool] {
    let minimum = UInt32(clamping: minimumCount)
    return counts.map { $0.y >= minimum }
  }

  var inverseFrequencies: InverseFrequencies {
    InverseFrequencies(documentFrequencies: counts.map { $0.x }, textCount: textCount)
  }
}

/// Copies texts' terms one text after another, and counts some of them as unknown.
struct TermFilter {
  let ids: MutableBuffer<UInt32>
  let counts: MutableBuffer<UInt16>
  private let isKnown: [Bool]
  private var keptCount = 0

  /// - Parameter entryCount: How many terms all the texts have.
  init(isKnown: [Bool], entryCount: Int) {
    self.isKnown = isKnown
    ids = MutableBuffer(uninitializedCount: entryCount + 1)
    counts = MutableBuffer(uninitializedCount: entryCount + 1)
  }

  /// The known terms of `text`, which lie in `ids` and `counts`.
  mutating func known(of text: TermCounts) -> TermCounts {
    var known = text
    known.ids = UnsafePointer(ids.start + keptCount)
    known.counts = UnsafePointer(counts.start + keptCount)
    known.words = filter(text.words, of: text, from: 0)
    known.characters = filter(text.characters, of: text, from: Int(text.words.known))
    return known
  }

  private mutating func filter(_ block: TermCounts.Block, of text: TermCounts, from start: Int)
    -> TermCounts.Block
  {
    let isKnown = isKnown
    let ids = ids.start
    let counts = counts.start
    var end = keptCount
    var unknown = block.unknown
    // Every entry is written and only the known ones are counted, so no branch is mispredicted.
    for entry in start..<start + Int(block.known) {
      let id = text.ids[entry]
      let count = text.counts[entry]
      let kept = Int32(truncatingIfNeeded: isKnown[Int(id)].indicator)
      ids[end] = id
      counts[end] = count
      end &+= Int(kept)
      unknown &+= (kept &- 1) & Int32(count)
    }
    var result = block
    result.known = Int32(end - keptCount)
    result.unknown = unknown
    keptCount = end
    return result
  }
}
