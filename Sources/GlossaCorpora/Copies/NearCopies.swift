import Glossa

/// Finds the texts that are copies of one another but for small changes, in time that is linear in their length.
///
/// Two texts are near-copies if
/// - their `Skeleton`s have the same letters;
/// - or most of the rarer word pairs of one are in the other, as when a signature or a greeting was added;
/// - or they differ in three words at most, and in no more than one in eight; or one in four, if they have the
///   same answers, eight words or more, and some rare pairs in common.
///
/// One word can turn a short text's meaning, so the last two rules take texts of under twelve words only where
/// they have the same answers, and never texts of under four.
struct NearCopies {
  private static let shortestLength = 4
  private static let longLength = 12

  private let text: (Int) -> String
  private let haveSameAnswers: (Int, Int) -> Bool

  /// Puts each of `count` texts in one set with its near-copies, and with theirs.
  static func sets(count: Int, text: @escaping (Int) -> String, haveSameAnswers: @escaping (Int, Int) -> Bool)
    -> DisjointSets
  {
    NearCopies(text: text, haveSameAnswers: haveSameAnswers).sets(count: count)
  }

  private func sets(count: Int) -> DisjointSets {
    let all = Parallel.mapBlocks(of: count, size: 256) { block in
      var skeleton = Skeleton()
      return block.map { position in
        skeleton.read(text(position))
        return Sketch(skeleton)
      }
    }
    .flatMap { $0 }
    var sets = DisjointSets(count: count)
    sets.join { all[$0].letters }
    let distinct = (0..<count).filter {
      sets.first(withItem: $0) == $0 && all[$0].length >= Self.shortestLength
    }
    let index = PairIndex(distinct.map { all[$0] })
    let links = Parallel.mapBlocks(of: distinct.count, size: 1024) { block in
      block.flatMap { later in
        index.candidates(for: later).compactMap { earlier -> (Int, Int)? in
          let pair = (distinct[earlier], distinct[later])
          let lengths = SIMD2(all[pair.0].length, all[pair.1].length)
          return areNear(pair.0, pair.1, lengths: lengths, index.resemblance(earlier, later)) ? pair : nil
        }
      }
    }
    for (earlier, later) in links.joined() { sets.join(earlier, later) }
    return sets
  }

  private func areNear(_ first: Int, _ second: Int, lengths: SIMD2<Int>, _ resemblance: PairIndex.Resemblance)
    -> Bool
  {
    let isLong = lengths.min() >= Self.longLength
    if resemblance.sharedCount >= 3, resemblance.ofLighter >= 0.6, resemblance.ofHeavier >= 0.25 {
      return isLong || haveSameAnswers(first, second)
    }
    // The many fillings of one form have no rare pairs to share, and so may differ in fewer words.
    let sharesRarePairs = resemblance.rareCount >= 2 && lengths.min() >= 8 && haveSameAnswers(first, second)
    let allowed = min(3, lengths.min() / (sharesRarePairs ? 4 : 8))
    // A changed word changes two pairs on each side.
    guard isLong || sharesRarePairs, lengths.max() - lengths.min() <= allowed,
      resemblance.unsharedCount <= 4 * allowed
    else { return false }
    return changedWordCount(first, second) <= allowed
  }

  /// The most words that one of the texts has beyond the other's.
  private func changedWordCount(_ first: Int, _ second: Int) -> Int {
    var skeleton = Skeleton()
    var surplus: [UInt32: Int] = [:]
    for (position, sign) in [(first, 1), (second, -1)] {
      skeleton.read(text(position))
      for word in skeleton.words { surplus[word, default: 0] += sign }
    }
    let added = surplus.values.reduce(0) { $0 + max(0, $1) }
    return max(added, added - surplus.values.reduce(0, +))
  }
}
