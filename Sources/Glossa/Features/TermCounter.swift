import CKernels

/// The distinct terms of one text and how often each occurs, in memory that something else owns.
package struct TermCounts {
  /// One of the two kinds of term, which are scaled apart.
  package struct Block: Sendable {
    /// How many distinct terms the vocabulary has.
    package var known: Int32 = 0
    /// How many occurrences are of terms that it lacks.
    package var unknown: Int32 = 0

    package init(known: Int32 = 0, unknown: Int32 = 0) {
      self.known = known
      self.unknown = unknown
    }
  }

  /// The terms of `words`, then those of `characters`.
  package var ids: UnsafePointer<UInt32>
  package var counts: UnsafePointer<UInt16>
  package var words: Block
  package var characters: Block

  package init(ids: UnsafePointer<UInt32>, counts: UnsafePointer<UInt16>, words: Block, characters: Block) {
    self.ids = ids
    self.counts = counts
    self.words = words
    self.characters = characters
  }

  package var count: Int { Int(words.known) + Int(characters.known) }
}

/// Finds and counts the terms of one text after another. It is one thread's scratch memory,
/// which a copy would share.
package struct TermCounter {
  private let vocabulary: Vocabulary
  private let settings: TermSettings
  private var reader: WordReader
  private var wordCache: WordCache?
  private var runCache = CharacterRunCache()
  /// The numbers of the text's words. Set them, and `characterRuns`, before calling `countTerms()`.
  package var words: [UInt32] = []
  /// The numbers of the runs of characters in the text's words.
  package var characterRuns: [UInt32] = []

  private var occurrences = MutableBuffer<UInt32>(uninitializedCount: 0)
  private var slots = MutableBuffer<UInt32>(uninitializedCount: 0)
  private var ids = MutableBuffer<UInt32>(uninitializedCount: 0)
  private var counts = MutableBuffer<UInt16>(uninitializedCount: 0)

  package init(_ vocabulary: Vocabulary, rules: WordReader.Rules) {
    self.vocabulary = vocabulary
    settings = rules.settings
    reader = WordReader(rules)
  }

  /// The terms of `text`, valid until the next call.
  package mutating func countTerms(in text: String) -> TermCounts {
    let cache = wordCache ?? WordCache(wordCount: vocabulary.words.count)
    wordCache = cache
    words.removeAll(keepingCapacity: true)
    characterRuns.removeAll(keepingCapacity: true)
    let table = vocabulary.words.view
    reader.withWords(in: text) { spans in
      cache.appendIDs(of: spans, to: &words) { table.id(of: $0) ?? Vocabulary.none }
      guard let lengths = settings.characterGrams else { return }
      runCache.appendRuns(of: spans, numbered: words, in: vocabulary, lengths: lengths, to: &characterRuns)
    }
    return countTerms()
  }

  /// The terms of `words` and `characterRuns`, valid until the next call.
  package mutating func countTerms() -> TermCounts {
    if settings.marksEnds, !words.isEmpty {
      words.insert(0, at: 0)
      words.append(1)
    }
    let wordRunCount = words.count * (settings.wordGrams?.count ?? 0)
    makeRoom(for: max(wordRunCount + words.count, characterRuns.count), in: &occurrences)
    let mostTerms = min(vocabulary.count, wordRunCount + characterRuns.count) + 1
    makeRoom(for: mostTerms, in: &ids)
    makeRoom(for: mostTerms, in: &counts)

    let found = occurrences.start
    var foundCount = 0
    if let lengths = settings.wordGrams {
      words.withUnsafeBufferPointer { words in
        vocabulary.forEachWordRun(in: words, lengths: lengths, runs: found + wordRunCount) { id, _ in
          found[foundCount] = id
          foundCount &+= 1
        }
      }
    }
    let wordBlock = tally(UnsafeBufferPointer(start: found, count: foundCount), at: 0)
    let runs = characterRuns
    let characterBlock = runs.withUnsafeBufferPointer { tally($0, at: Int(wordBlock.known)) }
    return TermCounts(ids: ids.start, counts: counts.start, words: wordBlock, characters: characterBlock)
  }

  /// Merges equal terms through a hash table that is small enough to stay in the nearest cache.
  ///
  /// - Parameter found: Occurrences, which may be the ones at the start of `occurrences`. Those are overwritten.
  private mutating func tally(_ found: UnsafeBufferPointer<UInt32>, at offset: Int) -> TermCounts.Block {
    guard !found.isEmpty else { return TermCounts.Block() }
    let known = occurrences.start
    var knownCount = 0
    for id in found {
      known[knownCount] = id
      knownCount &+= (id != Vocabulary.none).indicator
    }
    // A collision costs as much as clearing a hundred slots, until the table outgrows the cache.
    let most = min(found.count, vocabulary.count)
    let bits = Int.bitWidth - max(2 * most, min(8 * most, 4095)).leadingZeroBitCount
    makeRoom(for: 1 << bits, in: &slots)
    let distinct = glossa_tally(
      known, knownCount, slots.start, bits, ids.start + offset, counts.start + offset)
    return TermCounts.Block(known: Int32(distinct), unknown: Int32(clamping: found.count - knownCount))
  }
}
