import Glossa

/// Finds the runs of words that occur often enough, one length at a time, with no hash table.
///
/// The words that follow each shorter run are gathered by a counting sort, and each run's followers are then
/// tallied in an array that stays in cache. The many runs that occur once are never stored.
struct WordRunCounter {
  private let texts: TokenizedTexts
  private let words: StringTable
  /// The lowest number of a word that may start a run, and of one that may continue it.
  private let (lowestFirst, lowestLast): (Int, UInt32)

  init(_ texts: TokenizedTexts, words: StringTable, marksEnds: Bool) {
    self.texts = texts
    self.words = words
    // The start mark continues nothing, so no run crosses from one text into the next.
    (lowestFirst, lowestLast) = marksEnds ? (0, 1) : (2, 2)
  }

  func runs(upToLength longest: Int, minimum: UInt32) -> CountedRuns {
    var found = CountedRuns()
    var prefixes = lowestFirst..<words.count
    var runs = texts.blocks.map(\.words)
    for length in stride(from: 2, through: longest, by: 1) where !prefixes.isEmpty {
      if length > 2 {
        let known = Vocabulary(
          words: words, wordRuns: PairTable(keys: found.keys), characterRuns: PairTable(keys: []))
        if length == 3 { runs = runs.map { MutableBuffer($0.elements) } }
        Parallel.forEach(runs.count) {
          known.extendRuns(runs[$0].start, in: texts.blocks[$0].sequence, to: length - 1)
        }
      }
      let first = words.count + found.keys.count
      let (followers, ends) = gatherFollowers(of: prefixes, in: runs, distance: length - 1)
      let parts = tally(followers, ends: ends, firstPrefix: prefixes.lowerBound, minimum: minimum)
      let counts = parts.flatMap(\.counts)
      // The commonest runs come first, so that they share cache lines and are found at the first probe.
      let order = descendingOrder(of: counts)
      var keys: [UInt64] = []
      keys.reserveCapacity(counts.count)
      for part in parts { keys += part.keys }
      found.keys.reserveCapacity(found.keys.count + order.count)
      found.counts.reserveCapacity(found.keys.capacity)
      for run in order {
        found.keys.append(keys[run])
        found.counts.append(counts[run])
      }
      prefixes = first..<words.count + found.keys.count
    }
    return found
  }

  /// The word `distance` after each occurrence of each prefix, by prefix and then in the order of the texts.
  private func gatherFollowers(
    of prefixes: Range<Int>, in runs: [MutableBuffer<UInt32>], distance: Int
  ) -> (followers: MutableBuffer<UInt32>, ends: [Int]) {
    let (lasts, size) = (lowestLast..<UInt32(words.count), Parallel.share(of: runs.count))
    @inline(__always)
    func forEachPair(in blocks: Range<Int>, _ body: (_ prefix: Int, _ last: UInt32) -> Void) {
      for block in blocks {
        let (starts, text) = (runs[block].start, texts.blocks[block].sequence)
        for index in 0..<max(0, text.count - distance) {
          let (prefix, last) = (Int(clamping: starts[index]), text[index &+ distance])
          if prefixes.contains(prefix), lasts.contains(last) { body(prefix &- prefixes.lowerBound, last) }
        }
      }
    }
    let places = Parallel.mapBlocks(of: runs.count, size: size) { blocks in
      let counts = MutableBuffer<Int>(zeros: prefixes.count)
      let start = counts.start
      forEachPair(in: blocks) { prefix, _ in start[prefix] &+= 1 }
      return counts
    }
    var total = 0
    let ends = (0..<prefixes.count).map { prefix in
      for shard in places { (shard[prefix], total) = (total, total + shard[prefix]) }
      return total
    }
    let followers = MutableBuffer<UInt32>(uninitializedCount: total)
    Parallel.forEachBlock(of: runs.count, size: size) { blocks in
      let (next, output) = (places[blocks.lowerBound / size].start, followers.start)
      forEachPair(in: blocks) { prefix, last in
        output[next[prefix]] = last
        next[prefix] &+= 1
      }
    }
    return (followers, ends)
  }

  private func tally(_ followers: MutableBuffer<UInt32>, ends: [Int], firstPrefix: Int, minimum: UInt32)
    -> [CountedRuns]
  {
    let jobCount = 4 * Parallel.threadCount
    let cuts = (0..<jobCount).map { job in
      ends.indices.partitionPoint { ends[$0] > followers.count / jobCount * job }
    }
    return Parallel.map(jobCount) { job in
      let memory = MutableBuffer<UInt32>(zeros: words.count)
      let tallies = memory.start
      var found = CountedRuns()
      for prefix in cuts[job]..<(job + 1 < jobCount ? cuts[job + 1] : ends.count) {
        let lasts = followers.elements[(prefix == 0 ? 0 : ends[prefix - 1])..<ends[prefix]]
        for last in lasts { tallies[Int(last)] &+= 1 }
        for last in lasts {
          if tallies[Int(last)] >= minimum {
            found.keys.append(PairTable.key(UInt32(firstPrefix + prefix), last))
            found.counts.append(tallies[Int(last)])
          }
          tallies[Int(last)] = 0
        }
      }
      return found
    }
  }
}
