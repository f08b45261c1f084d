import Glossa

/// Terms with how often each occurs, numbered as in a `Vocabulary`, but without its hash tables.
///
/// A run is never commoner than its parts, and has a higher number. So the commonest terms hold all their parts.
struct CountedTerms {
  var words: StringTable
  var wordRuns: [UInt64]
  var characterRuns: [UInt64]
  var frequencies: [UInt32]

  var count: Int { frequencies.count }

  var vocabulary: Vocabulary {
    Vocabulary(
      words: words, wordRuns: PairTable(keys: wordRuns), characterRuns: PairTable(keys: characterRuns))
  }

  /// The commonest terms that occur `minimumCount` times, the commonest of each kind first.
  ///
  /// - Parameter limit: The most to keep, besides the two end marks.
  func commonest(_ limit: Int, minimumCount: Int) -> CountedTerms {
    var order = descendingOrder(of: frequencies)
    let frequent = order.indices.partitionPoint { frequencies[order[$0]] < UInt32(clamping: minimumCount) }
    order.removeLast(order.count - (min(frequent - 2, limit) + 2))
    let firstCharacterRun = words.count + wordRuns.count
    let kinds = [0..<words.count, words.count..<firstCharacterRun, firstCharacterRun..<count]
    let kept = kinds.map { kind in order.filter(kind.contains) }
    order = []
    var numbers = [UInt32](repeating: Vocabulary.none, count: count)
    for (number, term) in (kept[0] + kept[1]).enumerated() { numbers[term] = UInt32(number) }
    for (number, term) in kept[2].enumerated() { numbers[term] = UInt32(number) }
    return CountedTerms(
      words: words.selecting(kept[0]),
      wordRuns: kept[1].map { term in
        let (prefix, last) = wordRuns[term - words.count].halves
        return PairTable.key(numbers[Int(prefix)], numbers[Int(last)])
      },
      characterRuns: kept[2].map { term in
        let (prefix, last) = characterRuns[term - firstCharacterRun].halves
        return PairTable.key(
          prefix == Vocabulary.none ? prefix : numbers[firstCharacterRun + Int(prefix)], last)
      },
      frequencies: kept.flatMap { $0.map { frequencies[$0] } })
  }
}

extension CountedTerms {
  /// Every term of some texts.
  init(of texts: [String], rules: WordReader.Rules) throws {
    guard !texts.isEmpty else {
      self.init(
        words: StringTable(Vocabulary.endMarks), wordRuns: [], characterRuns: [], frequencies: [.max, .max])
      return
    }
    let tokens = try TokenizedTexts(texts[...], rules: rules, monitor: ProgressMonitor())
    let counted = CountedVocabulary(of: tokens, settings: rules.settings, minimumCount: 1)
    func keys(of table: PairTable) -> [UInt64] {
      (0..<table.count).map {
        let pair = table[$0]
        return PairTable.key(pair.first, pair.second)
      }
    }
    self.init(
      words: counted.vocabulary.words, wordRuns: keys(of: counted.vocabulary.wordRuns),
      characterRuns: keys(of: counted.vocabulary.characterRuns), frequencies: counted.frequencies)
  }
}

extension CountedTerms: StoredComponent {
  init(component: ModelComponent) throws {
    self.init(
      words: try component.child("words"), wordRuns: try Array(component.section("word_runs").buffer),
      characterRuns: try Array(component.section("character_runs").buffer),
      frequencies: try Array(component.section("frequencies").buffer))
  }

  var component: ModelComponent {
    ModelComponent(
      kind: "counted_terms",
      sections: [
        "word_runs": StoredArray(wordRuns).bytes, "character_runs": StoredArray(characterRuns).bytes,
        "frequencies": StoredArray(frequencies).bytes,
      ], children: ["words": words.component])
  }
}

extension UInt64 {
  /// The two numbers of a `PairTable`'s key.
  var halves: (first: UInt32, second: UInt32) { (UInt32(self >> 32), UInt32(truncatingIfNeeded: self)) }
}
