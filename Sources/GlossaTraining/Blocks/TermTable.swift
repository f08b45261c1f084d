import Glossa

/// Adds up the counts of terms from one block after another, in bounded memory.
///
/// A full table forgets its rarest terms, as in lossy counting (Manku and Motwani, 2002). Counts are then too
/// low, never too high. Blocks are random parts of the corpus, so a common term is soon counted enough to stay.
struct TermTable {
  /// What a term takes at worst: its key, its count and its slots, just as they have been doubled.
  private static let termSize = 64
  /// Marks a prefix that is a run rather than a word, since both kinds are still being numbered.
  private static let runMark: UInt32 = 1 << 31

  private let byteLimit: Int
  private var words = StringTable.Builder()
  private var wordRuns = PairTable.Builder()
  private var characterRuns = PairTable.Builder()
  private var wordCounts: [UInt32] = []
  private var wordRunCounts: [UInt32] = []
  private var characterRunCounts: [UInt32] = []
  private var spellingByteCount = 0
  /// Whether any term was forgotten.
  private(set) var isLossy = false

  init(byteLimit: Int) { self.byteLimit = byteLimit }

  private var count: Int { wordCounts.count + wordRunCounts.count + characterRunCounts.count }

  mutating func add(_ terms: CountedTerms) {
    while count > 2, Self.termSize * (count + terms.count) + 4 * spellingByteCount > byteLimit {
      let half = count / 2 - 1
      let kept = takeTerms().commonest(half, minimumCount: 2)
      releaseFreedMemory()
      merge(kept)
      isLossy = true
    }
    merge(terms)
  }

  /// The terms so far, which leave the table empty.
  mutating func takeTerms() -> CountedTerms {
    let wordCount = UInt32(words.count)
    var terms = CountedTerms(
      words: words.table(), wordRuns: wordRuns.keys, characterRuns: characterRuns.keys, frequencies: [])
    let counts = [wordCounts, wordRunCounts, characterRunCounts]
    let wasLossy = isLossy
    self = TermTable(byteLimit: byteLimit)
    isLossy = wasLossy
    terms.frequencies = counts.flatMap { $0 }
    for run in terms.wordRuns.indices {
      let (prefix, last) = terms.wordRuns[run].halves
      if prefix >= Self.runMark {
        terms.wordRuns[run] = PairTable.key(prefix - Self.runMark + wordCount, last)
      }
    }
    return terms
  }

  private mutating func merge(_ terms: CountedTerms) {
    func add(_ term: Int, to number: UInt32, in counts: inout [UInt32]) {
      if number == counts.count { counts.append(0) }
      counts[Int(number)] += min(terms.frequencies[term], .max - counts[Int(number)])
    }
    var numbers = [UInt32](repeating: 0, count: terms.count)
    for word in 0..<terms.words.count {
      let spelling = terms.words.bytes(at: word)
      numbers[word] = words.insert(spelling)
      if numbers[word] == wordCounts.count { spellingByteCount += spelling.count }
      add(word, to: numbers[word], in: &wordCounts)
    }
    func key(ofRun run: Int) -> UInt64 {
      let (prefix, last) = terms.wordRuns[run].halves
      return PairTable.key(numbers[Int(prefix)], numbers[Int(last)])
    }
    for start in stride(from: 0, to: terms.wordRuns.count, by: 32) {
      let batch = start..<min(start + 32, terms.wordRuns.count)
      // The table is far larger than the cache, so a batch's reads are started together.
      wordRuns.prefetch(batch.map(key))
      for run in batch {
        let (prefix, last) = key(ofRun: run).halves
        let number = wordRuns.insert(prefix, last)
        numbers[terms.words.count + run] = number | Self.runMark
        add(terms.words.count + run, to: number, in: &wordRunCounts)
      }
    }
    let first = terms.words.count + terms.wordRuns.count
    for (run, key) in terms.characterRuns.enumerated() {
      let (prefix, last) = key.halves
      numbers[first + run] = characterRuns.insert(
        prefix == Vocabulary.none ? prefix : numbers[first + Int(prefix)], last)
      add(first + run, to: numbers[first + run], in: &characterRunCounts)
    }
  }
}
