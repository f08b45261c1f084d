import Glossa

/// A text's pairs of neighbouring words, or for a long text a sample of them.
///
/// The sample is the pairs whose hashes are lowest, so texts that share a pair agree on whether it is sampled
/// (Broder, 1997).
struct Sketch {
  /// About how many pairs a sample has.
  private static let size = 32

  /// See `Skeleton.letters`.
  let letters: UInt64
  /// The text's length in words.
  let length: Int
  /// The hashes that are at most `ceiling`, each once, in rising order.
  let pairs: [UInt32]
  let ceiling: UInt32

  init(_ skeleton: Skeleton) {
    letters = skeleton.letters
    length = skeleton.length
    let count = UInt64(skeleton.words.count + 1)
    let ceiling = UInt32(clamping: UInt64(Self.size) << 32 / count)
    let words = skeleton.words
    pairs = withUnsafeTemporaryAllocation(of: UInt32.self, capacity: words.count + 1) { hashes in
      var sampledCount = 0
      var previous: UInt32 = 0
      // The text's start and its end count as words.
      for index in 0...words.count {
        let word = index < words.count ? words[index] : 0
        let both = (UInt64(previous) << 32 | UInt64(word)) &* 0xD6E8_FEB8_6659_FD93
        let hash = UInt32(truncatingIfNeeded: ((both ^ both &>> 32) &* 0xD6E8_FEB8_6659_FD93) &>> 32)
        hashes[sampledCount] = hash
        sampledCount &+= (hash <= ceiling).indicator
        previous = word
      }
      var sampled = UnsafeMutableBufferPointer(rebasing: hashes[..<sampledCount])
      sampled.sort()
      var distinctCount = min(1, sampledCount)
      for hash in hashes[distinctCount..<sampledCount] where hash != hashes[distinctCount - 1] {
        hashes[distinctCount] = hash
        distinctCount += 1
      }
      return Array(hashes[..<distinctCount])
    }
    self.ceiling = ceiling
  }
}
