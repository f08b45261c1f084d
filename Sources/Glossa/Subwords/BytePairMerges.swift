/// The pairs of pieces that BPE merges. A pair's id is its rank: the lowest is merged first.
struct BytePairMerges: Sendable {
  let pairs: PairTable
  /// For each pair, the piece that it makes.
  let results: StoredArray<UInt32>

  /// Merges until no pair is left, always the one of lowest rank, and of those the leftmost.
  ///
  /// - Complexity: O(n log n), so that a text with no spaces is no trouble.
  func applied(to word: [UInt32]) -> [UInt32] {
    // A linked list, in which a piece that was merged into its left neighbour is nil.
    var pieces: [UInt32?] = word
    var next = word.indices.map { $0 + 1 }
    var previous = word.indices.map { $0 - 1 }
    var queue = MergeQueue()
    func rank(at left: Int) -> UInt32? {
      guard left >= 0, next[left] < word.count, let first = pieces[left], let second = pieces[next[left]]
      else {
        return nil
      }
      return pairs.id(of: first, second)
    }
    func consider(_ left: Int) {
      if let rank = rank(at: left) { queue.insert(MergeQueue.Merge(rank: rank, position: left)) }
    }

    word.indices.forEach(consider)
    while let merge = queue.popFirst() {
      let left = merge.position
      // An earlier merge may have taken either piece.
      guard rank(at: left) == merge.rank else { continue }
      pieces[left] = results[Int(merge.rank)]
      pieces[next[left]] = nil
      next[left] = next[next[left]]
      if next[left] < word.count { previous[next[left]] = left }
      consider(previous[left])
      consider(left)
    }
    return pieces.compactMap { $0 }
  }
}

extension BytePairMerges {
  /// Fails if `pieces` lack one that a merge names or makes. Of equal merges the last counts.
  init?(_ merges: [(String, String)], of pieces: StringTable) {
    var keys: [UInt64] = []
    var results: [UInt32] = []
    var seen = Set<UInt64>()
    for (left, right) in merges.reversed() {
      guard let first = pieces.id(of: left), let second = pieces.id(of: right),
        let result = pieces.id(of: left + right)
      else { return nil }
      guard seen.insert(PairTable.key(first, second)).inserted else { continue }
      keys.append(PairTable.key(first, second))
      results.append(result)
    }
    self.init(pairs: PairTable(keys: keys.reversed()), results: StoredArray(results.reversed()))
  }

  /// The merges whose three pieces are all kept, in the same order.
  func renumbered(by newIDs: Renumbering) -> BytePairMerges {
    var keys: [UInt64] = []
    var kept: [UInt32] = []
    for rank in results.indices {
      let pair = pairs.pair(at: rank)
      guard let first = newIDs[pair.first], let second = newIDs[pair.second],
        let result = newIDs[results[rank]]
      else { continue }
      keys.append(PairTable.key(first, second))
      kept.append(result)
    }
    return BytePairMerges(pairs: PairTable(keys: keys), results: StoredArray(kept))
  }
}

/// A binary heap of the merges that a word allows.
private struct MergeQueue {
  struct Merge {
    let rank: UInt32
    let position: Int

    func precedes(_ other: Merge) -> Bool {
      rank == other.rank ? position < other.position : rank < other.rank
    }
  }

  private var heap: [Merge] = []

  mutating func insert(_ merge: Merge) {
    var index = heap.count
    heap.append(merge)
    while index > 0, merge.precedes(heap[(index - 1) / 2]) {
      heap.swapAt(index, (index - 1) / 2)
      index = (index - 1) / 2
    }
  }

  mutating func popFirst() -> Merge? {
    guard !heap.isEmpty else { return nil }
    heap.swapAt(0, heap.count - 1)
    let first = heap.removeLast()
    var index = 0
    while 2 * index + 1 < heap.count {
      var child = 2 * index + 1
      if child + 1 < heap.count, heap[child + 1].precedes(heap[child]) { child += 1 }
      guard heap[child].precedes(heap[index]) else { break }
      heap.swapAt(index, child)
      index = child
    }
    return first
  }
}
