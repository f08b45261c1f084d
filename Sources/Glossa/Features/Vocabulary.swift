/// The terms that a model knows, numbered from 0: words, then runs of words, then runs of characters.
///
/// A run is stored as the pair of its prefix's number and its last word or character, so every prefix has a
/// number, whether or not runs of its length are features.
package struct Vocabulary: Sendable {
  /// The number of a word or run that the vocabulary lacks, and the prefix of a run of one character.
  package static let none = UInt32.max
  /// Words 0 and 1, which stand before and after every text. No token is spelled like them.
  package static let endMarks = ["<s>", "</s>"]
  /// Stands before and after each word in runs of characters.
  package static let wordEdge: Unicode.Scalar = "␣"

  package let words: StringTable
  /// Pairs of a word or a run, and a word.
  package let wordRuns: PairTable
  /// Pairs of an index in this table or `none`, and a scalar's value.
  package let characterRuns: PairTable

  package init(words: StringTable, wordRuns: PairTable, characterRuns: PairTable) {
    self.words = words
    self.wordRuns = wordRuns
    self.characterRuns = characterRuns
  }

  package var firstCharacterRun: Int { words.count + wordRuns.count }
  package var count: Int { firstCharacterRun + characterRuns.count }

  /// Calls `body` with the number (or `none`) and the place of every run of `text` whose length is in `lengths`.
  ///
  /// `text` holds the numbers of words, and `runs` is scratch memory of the same length.
  @inline(__always)
  func forEachWordRun(
    in text: UnsafeBufferPointer<UInt32>, lengths: ClosedRange<Int>, runs: UnsafeMutablePointer<UInt32>,
    _ body: (UInt32, Range<Int>) -> Void
  ) {
    for start in text.indices {
      runs[start] = text[start]
      if lengths.lowerBound == 1, text[start] > 1 { body(text[start], start..<start &+ 1) }
    }
    for length in stride(from: 2, through: min(lengths.upperBound, text.count), by: 1) {
      extendRuns(runs, in: text, to: length)
      guard length >= lengths.lowerBound else { continue }
      for start in 0...text.count &- length { body(runs[start], start..<start &+ length) }
    }
  }

  /// Replaces the number of the run that starts at each place with that of the run one word longer.
  package func extendRuns(
    _ runs: UnsafeMutablePointer<UInt32>, in text: UnsafeBufferPointer<UInt32>, to length: Int
  ) {
    guard let first = text.baseAddress, length <= text.count else { return }
    wordRuns.replace(
      runs, pairedWith: first + (length - 1), count: text.count - length + 1, offset: UInt32(words.count))
  }

  /// Calls `body` with the number (or `none`) of every run of characters of `word` whose length is in `lengths`.
  @inline(__always)
  func forEachCharacterRun(
    in word: UnsafeBufferPointer<UInt8>, lengths: ClosedRange<Int>, _ body: (UInt32) -> Void
  ) {
    let offset = UInt32(truncatingIfNeeded: firstCharacterRun)
    Self.withCharacters(of: word) { characters in
      withUnsafeTemporaryAllocation(of: UInt32.self, capacity: characters.count) { runs in
        // One length at a time, so that no search waits for the one before it.
        for length in 1...min(lengths.upperBound, characters.count) {
          for start in 0...characters.count &- length {
            let prefix = length == 1 ? Self.none : runs[start]
            let id =
              length > 1 && prefix == Self.none
              ? nil : characterRuns.id(of: prefix, characters[start &+ length &- 1])
            runs[start] = id ?? Self.none
            let isEdge = length == 1 && (start == 0 || start == characters.count &- 1)
            if length >= lengths.lowerBound, !isEdge { body(id.map { $0 &+ offset } ?? Self.none) }
          }
        }
      }
    }
  }

  /// The numbers that `forEachCharacterRun` gives.
  package func appendCharacterRuns(
    of word: UnsafeBufferPointer<UInt8>, lengths: ClosedRange<Int>, to ids: inout [UInt32]
  ) {
    forEachCharacterRun(in: word, lengths: lengths) { ids.append($0) }
  }

  /// Calls `body` with the scalar values of `word`, between two word edges.
  @inline(__always)
  package static func withCharacters(
    of word: UnsafeBufferPointer<UInt8>, _ body: (UnsafeBufferPointer<UInt32>) -> Void
  ) {
    withUnsafeTemporaryAllocation(of: UInt32.self, capacity: word.count + 2) { characters in
      var count = 1
      var position = 0
      while position < word.count {
        let scalar = word.scalar(at: position)
        characters[count] = scalar.value.value
        count = count &+ 1
        position = scalar.end
      }
      characters[0] = wordEdge.value
      characters[count] = wordEdge.value
      body(UnsafeBufferPointer(rebasing: characters[...count]))
    }
  }

  /// The words or characters of a term: "not good", or "[␣goo]". No two terms have one name.
  package func name(of term: Int) -> String {
    var parts: [String] = []
    if term >= firstCharacterRun {
      var run = term - firstCharacterRun
      while run < characterRuns.count, parts.count < TermSettings.longestNGram {
        parts.append(String(Unicode.Scalar(characterRuns[run].second) ?? "\u{FFFD}"))
        run = Int(clamping: characterRuns[run].first)
      }
      return "[" + parts.reversed().joined() + "]"
    }
    func word(_ id: Int) -> String { id < words.count ? words[id] : "\u{FFFD}" }
    var run = term
    while (words.count..<firstCharacterRun).contains(run), parts.count < TermSettings.longestNGram {
      parts.append(word(Int(clamping: wordRuns[run - words.count].second)))
      run = Int(clamping: wordRuns[run - words.count].first)
    }
    return ([word(run)] + parts.reversed()).joined(separator: " ")
  }
}

extension Vocabulary: StoredComponent {
  package init(component: ModelComponent) throws {
    try component.expect(kind: "vocabulary")
    self.init(
      words: try component.child("words"), wordRuns: try component.child("word_runs"),
      characterRuns: try component.child("character_runs"))
    try component.require(words.count >= 2 && count < Int32.max, "it has an impossible number of terms")
  }

  package var component: ModelComponent {
    ModelComponent(
      kind: "vocabulary",
      children: [
        "words": words.component, "word_runs": wordRuns.component, "character_runs": characterRuns.component,
      ])
  }
}
