import Glossa

/// For each term, how many of some texts have it, and how often it occurs in them.
struct TermTally {
  /// The texts, then the occurrences.
  private var counts: [SIMD2<UInt32>]
  private var textCount = 0

  init(termCount: Int) { counts = Array(repeating: .zero, count: termCount) }

  mutating func add(_ text: TermCounts) {
    textCount += 1
    for entry in 0..<text.count { counts[Int(text.ids[entry])] &+= SIMD2(1, UInt32(text.counts[entry])) }
  }

  mutating func remove(_ text: TermCounts) {
    textCount -= 1
    for entry in 0..<text.count { counts[Int(text.ids[entry])] &-= SIMD2(1, UInt32(text.counts[entry])) }
  }

  /// Whether each term occurs `minimumCount` times or more.
  func terms(reaching minimumCount: Int) -> [Bool] {
    let minimum = UInt32(clamping: minimumCount)
    return counts.map { $0.y >= minimum }
  }

  var inverseFrequencies: InverseFrequencies {
    InverseFrequencies(documentFrequencies: counts.map(\.x), textCount: textCount)
  }
}

/// Counts some of a text's terms as unknown. It is one thread's scratch memory.
final class TermFilter {
  private let isKnown: [Bool]
  private let ids: MutableBuffer<UInt32>
  private let counts: MutableBuffer<UInt16>

  init(isKnown: [Bool], longestRow: Int) {
    self.isKnown = isKnown
    ids = MutableBuffer(uninitializedCount: longestRow + 1)
    counts = MutableBuffer(uninitializedCount: longestRow + 1)
  }

  /// The known terms of `text`, valid until the next call.
  func known(of text: TermCounts) -> TermCounts {
    let isKnown = isKnown
    let ids = ids.start
    let counts = counts.start
    var next = 0
    var keptCount = 0
    func filter(_ block: inout TermCounts.Block) {
      let start = keptCount
      // Every entry is written and only the known ones are counted, so no branch is mispredicted.
      for entry in next..<next + Int(block.known) {
        let isKept = isKnown[Int(text.ids[entry])]
        ids[keptCount] = text.ids[entry]
        counts[keptCount] = text.counts[entry]
        keptCount &+= isKept ? 1 : 0
        block.unknown &+= isKept ? 0 : Int32(text.counts[entry])
      }
      next += Int(block.known)
      block.known = Int32(keptCount - start)
    }
    var known = text
    filter(&known.words)
    filter(&known.characters)
    known.ids = UnsafePointer(ids)
    known.counts = UnsafePointer(counts)
    return known
  }
}
