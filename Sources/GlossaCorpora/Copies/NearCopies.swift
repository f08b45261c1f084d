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
  /// How many bytes of a long text are read first.
  private static let openingSize = 256

  private let text: (Int) -> String
  private let haveSameAnswers: (Int, Int) -> Bool

  /// Puts each of `count` texts in one set with its near-copies, and with theirs.
  static func sets(count: Int, text: @escaping (Int) -> String, haveSameAnswers: @escaping (Int, Int) -> Bool)
    -> DisjointSets
  {
    NearCopies(text: text, haveSameAnswers: haveSameAnswers).sets(count: count)
  }

  private func sketches(of positions: [Int], limit: Int = .max) -> [(sketch: Sketch, isCut: Bool)] {
    Parallel.mapBlocks(of: positions.count, size: 256) { block in
      var skeleton = Skeleton()
      return positions[block].map { position in
        let text = text(position)
        skeleton.read(text, limit: limit)
        return (Sketch(skeleton), text.utf8.count > limit)
      }
    }
    .flatMap { $0 }
  }

  /// A sketch of each whole text, but for the long texts whose openings resemble no other's.
  ///
  /// Those have no copy, and in most corpora of long texts they are nearly all, so little has to be read.
  private func sketchesWorthComparing(count: Int) -> [Sketch?] {
    let openings = sketches(of: Array(0..<count), limit: Self.openingSize)
    var whole = openings.map { $0.isCut ? nil : $0.sketch }
    guard openings.contains(where: { $0.isCut }) else { return whole }
    let index = PairIndex(openings.map { $0.sketch }, textCount: count)
    // An opening that is mostly markup tells nothing.
    var isWanted = openings.map { $0.sketch.length < 2 * Self.longLength }
    let candidates = Parallel.mapBlocks(of: count, size: 1024) { block in
      block.map { later in
        index.candidates(for: later).filter {
          let resemblance = index.resemblance($0, later)
          return 8 * resemblance.commonCount >= resemblance.unsharedCount
        }
      }
    }
    .joined()
    for (later, earlier) in candidates.enumerated() where !earlier.isEmpty {
      for position in earlier + [later] { isWanted[position] = true }
    }
    let wanted = (0..<count).filter { openings[$0].isCut && isWanted[$0] }
    for (position, found) in zip(wanted, sketches(of: wanted)) { whole[position] = found.sketch }
    return whole
  }

  private func sets(count: Int) -> DisjointSets {
    let all = sketchesWorthComparing(count: count)
    var sets = DisjointSets(count: count)
    sets.join { all[$0]?.letters }
    let firsts = (0..<count).filter { sets.first(withItem: $0) == $0 }
    let distinct = firsts.filter { all[$0]?.length ?? 0 >= Self.shortestLength }
    let sketches = distinct.compactMap { all[$0] }
    let index = PairIndex(sketches, textCount: firsts.count)
    let links = Parallel.mapBlocks(of: distinct.count, size: 1024) { block in
      block.flatMap { later in
        index.candidates(for: later).compactMap { earlier -> (Int, Int)? in
          let pair = (distinct[earlier], distinct[later])
          let lengths = SIMD2(sketches[earlier].length, sketches[later].length)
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
