import Glossa

/// For each distinct word of a corpus, its number in a vocabulary and those of its runs of characters.
struct WordTerms {
  private let numbers: [UInt32]
  private let runs: [UInt32]
  /// Where each word's runs start, and where the last one's end.
  private let runStarts: [Int]

  init(of spellings: StringTable, in vocabulary: Vocabulary, characterGrams: ClosedRange<Int>?) {
    let parts = Parallel.mapBlocks(of: spellings.count, size: 1024) { words in
      var runs: [UInt32] = []
      let lengths = words.map { word in
        guard let characterGrams else { return 0 }
        let start = runs.count
        vocabulary.appendCharacterRuns(of: spellings.bytes(at: word), lengths: characterGrams, to: &runs)
        return runs.count - start
      }
      let numbers = words.map { vocabulary.words.id(of: spellings.bytes(at: $0)) ?? Vocabulary.none }
      return (numbers: numbers, runs: runs, lengths: lengths)
    }
    numbers = parts.flatMap { $0.numbers }
    runs = parts.flatMap { $0.runs }
    runStarts = parts.flatMap { $0.lengths }.reduce(into: [0]) { $0.append($0[$0.count - 1] + $1) }
  }

  /// Sets the words and the runs of `counter` to those of a text, given as numbers of the corpus's words.
  func load(_ text: UnsafeBufferPointer<UInt32>, into counter: inout TermCounter) {
    counter.words.removeAll(keepingCapacity: true)
    counter.words += text
    counter.words.withUnsafeMutableBufferPointer { words in
      for index in words.indices { words[index] = numbers[Int(words[index])] }
    }
    counter.characterRuns.removeAll(keepingCapacity: true)
    guard !runs.isEmpty else { return }
    runs.withUnsafeBufferPointer { runs in
      for word in text {
        counter.characterRuns += UnsafeBufferPointer(
          rebasing: runs[runStarts[Int(word)]..<runStarts[Int(word) + 1]])
      }
    }
  }
}
