import Glossa

/// The terms that occur often enough in some texts, with how often each does.
struct CountedVocabulary {
  let vocabulary: Vocabulary
  let frequencies: [UInt32]

  init(of texts: TokenizedTexts, settings: TermSettings, minimumCount: Int) {
    let minimum = UInt32(clamping: minimumCount)
    let wordCount =
      settings.wordGrams == nil
      ? 2 : texts.frequencies.indices.partitionPoint { texts.frequencies[$0] < minimum }
    let words =
      wordCount == texts.spellings.count ? texts.spellings : texts.spellings.selecting(Array(0..<wordCount))
    func wordRuns() -> (table: PairTable, counts: [UInt32]) {
      let runs = WordRunCounter(texts, words: words, marksEnds: settings.marksEnds)
        .runs(upToLength: settings.wordGrams?.upperBound ?? 1, minimum: minimum)
      return (PairTable(keys: runs.keys), runs.counts)
    }
    func characterRuns() -> (table: PairTable, counts: [UInt32]) {
      let runs = Self.characterRuns(
        of: texts, upToLength: settings.characterGrams?.upperBound ?? 0, minimum: minimum)
      return (PairTable(keys: runs.keys), runs.counts)
    }
    // Runs of characters take one core. Runs of words can use all, which pays only where they are the longer job.
    let isEven = settings.characterGrams != nil && texts.wordCount < 100 * texts.spellings.count
    let runs =
      isEven ? Parallel.map(2) { $0 == 0 ? wordRuns() : characterRuns() } : [wordRuns(), characterRuns()]
    vocabulary = Vocabulary(words: words, wordRuns: runs[0].table, characterRuns: runs[1].table)
    frequencies = texts.frequencies[..<wordCount] + runs[0].counts + runs[1].counts
  }

  /// The `size` commonest terms. A run is never commoner than its parts, so those are among them.
  func commonest(_ size: Int) -> Vocabulary {
    size < vocabulary.count - 2
      ? vocabulary.keeping(descendingOrder(of: frequencies).prefix(size + 2)) : vocabulary
  }

  /// The least count that puts a term among the `size` commonest, whichever way ties go.
  func leastCount(amongCommonest size: Int) -> Int {
    size < vocabulary.count - 2
      ? Int(clamping: frequencies[descendingOrder(of: frequencies)[size + 2]]) + 1 : 1
  }

  /// Looks at each distinct word once. The commonest runs come first, so that they share cache lines.
  private static func characterRuns(of texts: TokenizedTexts, upToLength longest: Int, minimum: UInt32)
    -> CountedRuns
  {
    var table = PairTable.Builder(capacity: longest > 0 ? min(1 << 17, 8 * texts.spellings.count) : 1)
    var counts: [UInt32] = []
    for word in 2..<texts.spellings.count where longest > 0 {
      Vocabulary.withCharacters(of: texts.spellings.bytes(at: word)) { characters in
        for start in characters.indices {
          var run = Vocabulary.none
          for character in characters[start...].prefix(longest) {
            run = table.insert(run, character)
            if run == counts.count { counts.append(0) }
            counts[Int(run)] &+= texts.frequencies[word]
          }
        }
      }
    }
    let kept = Array(descendingOrder(of: counts).prefix { counts[$0] >= minimum })
    return CountedRuns(
      keys: renumbered(characterRuns: table.keys, keeping: kept), counts: kept.map { counts[$0] })
  }
}

/// Keys of a `PairTable`, and how often each run occurs.
struct CountedRuns {
  var keys: [UInt64] = []
  var counts: [UInt32] = []
}

extension Vocabulary {
  /// The vocabulary of `terms`, and of the words and prefixes that they are made of, in the same order.
  func keeping(_ terms: some Sequence<Int>) -> Vocabulary {
    var isKept = [Bool](repeating: false, count: count)
    for term in terms { isKept[term] = true }
    (isKept[0], isKept[1]) = (true, true)
    // A run's parts have lower numbers than it has.
    for term in (words.count..<count).reversed() where isKept[term] {
      for part in parts(of: term) { isKept[part] = true }
    }
    var numbers = [UInt32](repeating: 0, count: firstCharacterRun)
    for (number, term) in numbers.indices.filter({ isKept[$0] }).enumerated() {
      numbers[term] = UInt32(number)
    }
    let wordKeys = (0..<wordRuns.count).filter { isKept[words.count + $0] }.map {
      PairTable.key(numbers[Int(wordRuns[$0].first)], numbers[Int(wordRuns[$0].second)])
    }
    let characterKeys = renumbered(
      characterRuns: (0..<characterRuns.count).map {
        PairTable.key(characterRuns[$0].first, characterRuns[$0].second)
      },
      keeping: (0..<characterRuns.count).filter { isKept[firstCharacterRun + $0] })
    return Vocabulary(
      words: words.selecting((0..<words.count).filter { isKept[$0] }), wordRuns: PairTable(keys: wordKeys),
      characterRuns: PairTable(keys: characterKeys))
  }

  private func parts(of term: Int) -> [Int] {
    guard term >= firstCharacterRun else {
      return [Int(wordRuns[term - words.count].first), Int(wordRuns[term - words.count].second)]
    }
    let prefix = characterRuns[term - firstCharacterRun].first
    return prefix == Self.none ? [] : [firstCharacterRun + Int(prefix)]
  }
}

/// The keys at `kept`, which must hold all their prefixes, with those prefixes numbered anew.
private func renumbered(characterRuns keys: [UInt64], keeping kept: [Int]) -> [UInt64] {
  var numbers = [UInt32](repeating: Vocabulary.none, count: keys.count)
  for (number, run) in kept.enumerated() { numbers[run] = UInt32(number) }
  return kept.map { run in
    let prefix = UInt32(truncatingIfNeeded: keys[run] >> 32)
    return PairTable.key(
      prefix == Vocabulary.none ? prefix : numbers[Int(prefix)], UInt32(truncatingIfNeeded: keys[run]))
  }
}
