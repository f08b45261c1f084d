import CKernels
import Testing

@testable import Glossa

/// Holds each shortcut from a text to its terms to the plain way of getting there.
struct QuickPathTests {
  private var generator = SeededGenerator(seed: 9)

  private mutating func text(of pieces: [String], count: Int) -> String {
    (0..<count).map { _ in pieces[generator.integer(below: pieces.count)] }.joined()
  }

  private static let ascii = (0...0x7F).map { String(Unicode.Scalar(UInt8($0))) }
  private static let joiners = ["a", "Bc", "1", "23", "_", ".", ",", ";", "'", ":", " ", "\n"]
  private static let others = ["é", "e\u{301}", "中", "文", "’", "\u{A0}", "\u{200D}", "👍", " я ", "\u{7F}"]

  @Test(arguments: [
    ascii, joiners, joiners + others, joiners + joiners + joiners + ["é", String(repeating: "x", count: 62)],
  ])
  mutating func wordsAreThoseOfTheFullRules(pieces: [String]) {
    var reader = WordReader(WordReader.Rules(TermSettings()))
    for count in Array(0..<200) + [3000] {
      let text = text(of: pieces, count: count)
      let bytes = Array(text.utf8)
      let ranges = bytes.withUnsafeBufferPointer { WordBreaks($0).words }
      let words = reader.words(in: text)
      #expect(words.map(\.range) == ranges, "\(text.debugDescription)")
      let spellings = ranges.map {
        Normalization.word(String(decoding: bytes[$0], as: UTF8.self), foldingCase: true)
      }
      #expect(words.map(\.word) == spellings)
    }
  }

  @Test func theCommonHanCharactersNeedNoTables() {
    let exceptions = (UInt32(0x4000)...0x9FFF).compactMap(Unicode.Scalar.init).map(ScalarTraits.init).count {
      $0.wordClass != .other || $0.isBlank || $0.isUnstable || $0.folds || $0.decomposes
    }
    #expect(exceptions == 0)
    for (text, isHan) in [("\u{3FFF}", false), ("\u{4000}", true), ("\u{9FFF}", true), ("\u{A000}", false)] {
      #expect(Array(text.utf8).withUnsafeBufferPointer { $0.hasHan(at: 0) } == isHan)
    }
  }

  @Test mutating func kernelsAgreeWithTheirPortableTwins() {
    let bytes = Array(text(of: Self.joiners, count: 500).utf8)
    let terms =
      (0..<300).map { _ in UInt32(generator.integer(below: 60)) * 1021 } + repeatElement(7, count: 70_000)
    var distinct: [UInt32] = []
    for term in terms.prefix(301) where !distinct.contains(term) { distinct.append(term) }
    for portable in [false, true] {
      var words = [glossa_word](repeating: glossa_word(), count: 1000)
      var position = 0
      let count = (portable ? glossa_cut_ascii_portable : glossa_cut_ascii)(
        bytes, bytes.count, &position, &words, 1000)
      #expect(position == bytes.count)
      #expect(
        words[..<count].map { $0.start..<$0.end } == bytes.withUnsafeBufferPointer { WordBreaks($0).words })

      var slots = [UInt32](repeating: 0, count: 64)
      var ids = slots
      var counts = [UInt16](repeating: 9, count: 64)
      let found = (portable ? glossa_tally_portable : glossa_tally)(
        terms, terms.count, &slots, 6, &ids, &counts)
      #expect(Array(ids[..<found]) == distinct)
      let expected = Dictionary(terms.map { ($0, 1) }, uniquingKeysWith: +)
      #expect(Array(counts[..<found]) == distinct.map { UInt16(clamping: expected[$0] ?? 0) })
    }
  }

  /// The words share their starts, and are of every length around the longest that a slot holds.
  @Test mutating func cachedWordsKeepTheirNumbers() {
    var reader = WordReader(WordReader.Rules(TermSettings()))
    var cached = StringTable.Builder()
    var plain = StringTable.Builder()
    for _ in 0..<4 {
      let text = text(of: ["aaaa", "aaa", "a", "b", " ", " "], count: 5000)
      var ids: [UInt32] = [7]
      reader.appendWords(of: text, to: &ids, table: &cached)
      #expect(ids == [7] + text.split(separator: " ").map { plain.insert(String($0)) })
    }
  }

  @Test mutating func aCounterGivesTheSameTermsWhateverItHasRead() {
    let words = StringTable(
      Vocabulary.endMarks + ["a", "ab", "ba", "abab", String(repeating: "ab", count: 20)])
    var runs = PairTable.Builder()
    for first in "ab␣".unicodeScalars {
      let prefix = runs.insert(Vocabulary.none, first.value)
      for second in "ab".unicodeScalars { runs.insert(prefix, second.value) }
    }
    let vocabulary = Vocabulary(
      words: words, wordRuns: PairTable(keys: [PairTable.key(2, 3), PairTable.key(0, 2)]),
      characterRuns: runs.table())
    var settings = TermSettings()
    settings.characterGrams = 2...5
    var used = TermCounter(vocabulary, rules: WordReader.Rules(settings))
    var plain = TermCounter(vocabulary, rules: WordReader.Rules(settings))
    func listed(_ terms: TermCounts) -> [Int] {
      (0..<terms.count).flatMap { [Int(terms.ids[$0]), Int(terms.counts[$0])] }
        + [Int(terms.words.unknown), Int(terms.characters.unknown)]
    }
    for count in 0..<60 {
      let text = text(of: ["a", "b", "c", " ", " ", " \(words[6]) "], count: count)
      let spellings = text.split(separator: " ").map(String.init)
      plain.words = spellings.map { words.id(of: $0) ?? Vocabulary.none }
      plain.characterRuns = []
      for word in spellings {
        Array(word.utf8).withUnsafeBufferPointer {
          vocabulary.appendCharacterRuns(of: $0, lengths: 2...5, to: &plain.characterRuns)
        }
      }
      #expect(listed(used.countTerms(in: text)) == listed(plain.countTerms()))
    }
  }

  @Test(arguments: [0, 1, 5, 900])
  mutating func pairsThatAreSoughtTogetherAreFoundAsOneByOne(keyCount: Int) {
    var builder = PairTable.Builder()
    while builder.count < keyCount {
      builder.insert(UInt32(generator.integer(below: 40)), UInt32(generator.integer(below: 40)))
    }
    let table = builder.table()
    let numbers = (0..<1400).map { _ in generator.integer(below: 41) }.map { $0 == 40 ? .max : UInt32($0) }
    var firsts = Array(numbers[..<700])
    let seconds = Array(numbers[700...])
    let expected = zip(firsts, seconds).map { table.id(of: $0, $1).map { $0 + 3 } ?? .max }
    table.replace(&firsts, pairedWith: seconds, count: 700, offset: 3)
    #expect(firsts == expected)
  }
}
