/// The distinct terms of one text and how often each occurs, in memory that something else owns.
package struct TermCounts {
  /// One of the two kinds of term, which are scaled apart.
  package struct Block: Sendable {
    /// How many distinct terms the vocabulary has.
    package var known: Int32 = 0
    /// How many occurrences are of terms that it lacks.
    package var unknown: Int32 = 0
  }

  /// The terms of `words`, then those of `characters`.
  package var ids: UnsafePointer<UInt32>
  package var counts: UnsafePointer<UInt16>
  package var words: Block
  package var characters: Block

  package var count: Int { Int(words.known) + Int(characters.known) }
}

/// Finds and counts the terms of one text after another. It is one thread's scratch memory,
/// which a copy would share.
package struct TermCounter {
  private let vocabulary: Vocabulary
  private let settings: TermSettings
  private var reader: WordReader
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
    let vocabulary = vocabulary
    let lengths = settings.characterGrams
    var words: [UInt32] = []
    var runs: [UInt32] = []
    swap(&words, &self.words)
    swap(&runs, &characterRuns)
    words.removeAll(keepingCapacity: true)
    runs.removeAll(keepingCapacity: true)
    words.reserveCapacity(64)
    let table = vocabulary.words.view
    reader.forEachWord(in: text) { word in
      words.append(table.id(of: word) ?? Vocabulary.none)
      if let lengths { vocabulary.appendCharacterRuns(of: word.bytes, lengths: lengths, to: &runs) }
    }
    swap(&words, &self.words)
    swap(&runs, &characterRuns)
    return countTerms()
  }

  /// The terms of `words` and `characterRuns`, valid until the next call.
  package mutating func countTerms() -> TermCounts {
    if settings.marksEnds, !words.isEmpty {
      words.insert(0, at: 0)
      words.append(1)
    }
    let wordRunCount = words.count * (settings.wordGrams?.count ?? 0)
    makeRoom(for: wordRunCount + words.count, in: &occurrences)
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
  private mutating func tally(_ found: UnsafeBufferPointer<UInt32>, at offset: Int) -> TermCounts.Block {
    guard !found.isEmpty else { return TermCounts.Block() }
    let bits = UInt32(Int.bitWidth - (3 * min(found.count, vocabulary.count)).leadingZeroBitCount)
    makeRoom(for: 1 << bits, in: &slots)
    let slots = slots.start
    let ids = ids.start + offset
    let counts = counts.start + offset
    let mask = 1 << Int(bits) - 1
    slots.update(repeating: 0, count: mask + 1)
    var known = 0
    var unknown = 0
    for id in found {
      guard id != Vocabulary.none else {
        unknown &+= 1
        continue
      }
      // An empty slot points at the next free entry, which holds this term with a count of zero.
      ids[known] = id
      counts[known] = 0
      var slot = Int((id &* 0x9E37_79B1) &>> (32 &- bits))
      var entry: Int
      repeat {
        entry = slots[slot] == 0 ? known : Int(slots[slot]) &- 1
        slot = (slot &+ 1) & mask
      } while ids[entry] != id
      slots[(slot &- 1) & mask] = UInt32(truncatingIfNeeded: entry &+ 1)
      counts[entry] &+= counts[entry] == .max ? 0 : 1
      known &+= entry == known ? 1 : 0
    }
    return TermCounts.Block(known: Int32(known), unknown: Int32(clamping: unknown))
  }
}
