import Glossa

/// Which texts have which pairs of words: enough to find the earlier texts that a text most resembles.
///
/// Pairs are known by their slot in a table that is mostly empty. The few that share a slot only seem commoner
/// than they are, and suggest a candidate that comparing then turns down.
struct PairIndex {
  private let sketches: [Sketch]
  private let mask: UInt32
  /// How many texts have the pair of each slot.
  private let frequencies: MutableBuffer<UInt16>
  /// For each pair of each text in turn, the last text before it with that pair plus one, or zero.
  private let forerunners: MutableBuffer<UInt32>
  private let starts: [Int]
  /// What a pair weighs, by its frequency.
  private let weights: [Float]

  /// - Parameter textCount: How many texts there are, with those that share nothing and have no sketch here.
  init(_ sketches: [Sketch], textCount: Int) {
    self.sketches = sketches
    starts = sketches.reduce(into: [0]) { $0.append($0[$0.count - 1] + $1.pairs.count) }
    let total = starts[sketches.count]
    let bits = min(26, max(16, Int.bitWidth - total.leadingZeroBitCount + (total < 1 << 18 ? 1 : 0)))
    mask = 1 << UInt32(bits) - 1
    frequencies = MutableBuffer(zeros: 1 << bits)
    forerunners = MutableBuffer(uninitializedCount: total)
    let slotsOfPairs = forerunners.elements
    for (sketch, start) in zip(sketches, starts) {
      for (offset, pair) in sketch.pairs.enumerated() {
        slotsOfPairs[start &+ offset] = UInt32(truncatingIfNeeded: Self.slot(of: pair, mask: mask))
      }
    }
    // Each table has a plain loop of its own, in which many cache misses overlap.
    let counts = frequencies.elements
    for slot in slotsOfPairs { counts[Int(slot)] &+= counts[Int(slot)] == .max ? 0 : 1 }
    let latest = MutableBuffer<UInt32>(zeros: 1 << bits)
    for text in sketches.indices {
      for position in starts[text]..<starts[text + 1] {
        let slot = Int(slotsOfPairs[position])
        forerunners[position] = latest[slot]
        latest[slot] = UInt32(truncatingIfNeeded: text + 1)
      }
    }
    // A pair that more than one text in twenty has is boilerplate, and says nothing.
    let commonest = min(max(8, textCount / 20), Int(UInt16.max) - 1)
    weights = (0...commonest).map { frequency in
      let rarity = logf(1 + Float(textCount) / Float(max(1, frequency)))
      return rarity * rarity
    }
  }

  private static func slot(of pair: UInt32, mask: UInt32) -> Int { Int((pair ^ pair &>> 11) & mask) }

  /// The three earlier texts, at most, that were the last to have the most of this text's pairs.
  func candidates(for text: Int) -> [Int] {
    let earlier = UnsafeBufferPointer(rebasing: forerunners.elements[starts[text]..<starts[text + 1]])
    let leastVotes = max(2, earlier.count / 8)
    var found: [(text: Int, votes: Int)] = []
    for position in earlier.indices where earlier[position] != 0 {
      let candidate = earlier[position]
      var votes = 0
      for other in position..<earlier.count { votes &+= (earlier[other] == candidate).indicator }
      guard votes >= leastVotes, !found.contains(where: { $0.text == Int(candidate) - 1 }) else { continue }
      found.append((Int(candidate) - 1, votes))
    }
    if found.count > 3 { found.sort { $0.votes > $1.votes } }
    return found.prefix(3).map(\.text)
  }

  /// How much two texts have in common, with each pair weighing the square of its inverse document frequency.
  struct Resemblance {
    /// How many pairs both have, boilerplate aside.
    var sharedCount = 0
    /// How many pairs both have, boilerplate included.
    var commonCount = 0
    /// How many of those hardly any other text has.
    var rareCount = 0
    /// How many pairs only one has.
    var unsharedCount = 0
    /// The shared weight, as a share of the lighter text's and of the heavier text's.
    var ofLighter: Float = 0
    var ofHeavier: Float = 0
  }

  func resemblance(_ first: Int, _ second: Int) -> Resemblance {
    let ceiling = min(sketches[first].ceiling, sketches[second].ceiling)
    let left = sketches[first].pairs
    let right = sketches[second].pairs
    var result = Resemblance()
    var shared: Float = 0
    var totals = SIMD2<Float>.zero
    var places = SIMD2<Int>.zero
    while true {
      // A list that has ended stands above every hash.
      let one = places.x < left.count ? UInt64(left[places.x]) : .max
      let other = places.y < right.count ? UInt64(right[places.y]) : .max
      let pair = min(one, other)
      guard pair <= ceiling else { break }
      let frequency = Int(frequencies[Self.slot(of: UInt32(truncatingIfNeeded: pair), mask: mask)])
      let weight = frequency < weights.count ? weights[frequency] : 0
      // Ones and zeros, since no branch could predict which list has a pair.
      let having = SIMD2((one <= other).indicator, (other <= one).indicator)
      let both = having.x & having.y
      shared += weight * Float(both)
      totals += weight * SIMD2(Float(having.x), Float(having.y))
      result.commonCount &+= both
      result.sharedCount &+= both & (weight > 0).indicator
      result.rareCount &+= both & (frequency <= 6).indicator
      result.unsharedCount &+= 1 &- both
      places &+= having
    }
    guard shared > 0 else { return result }
    result.ofLighter = shared / totals.min()
    result.ofHeavier = shared / totals.max()
    return result
  }
}
