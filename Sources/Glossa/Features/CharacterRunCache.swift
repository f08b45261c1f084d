/// The runs of characters of a vocabulary's commonest words, each found when it is first needed.
///
/// Finding them takes a search for each run, which would be most of the time that a short text takes. This is one
/// thread's memory, of 3 MB at the very most.
struct CharacterRunCache {
  private static let wordCount = 8192
  private static let mostRunsOfAWord = 96

  /// Where each word's runs start in `runs`, and where they end. Both are zero until they are found.
  private var places: [SIMD2<UInt32>] = []
  private var runs: [UInt32] = []

  /// Appends what `Vocabulary.appendCharacterRuns` does for each word. Every call must give the same vocabulary
  /// and lengths.
  mutating func appendRuns(
    of words: WordSpans, numbered ids: [UInt32], in vocabulary: Vocabulary, lengths: ClosedRange<Int>,
    to output: inout [UInt32]
  ) {
    if places.isEmpty { places = Array(repeating: .zero, count: min(Self.wordCount, vocabulary.words.count)) }
    for (index, id) in ids.enumerated() {
      let word = Int(clamping: id)
      if word < places.count, places[word].y > 0 {
        runs.withUnsafeBufferPointer {
          output += UnsafeBufferPointer(rebasing: $0[Int(places[word].x)..<Int(places[word].y)])
        }
        continue
      }
      let start = output.count
      vocabulary.appendCharacterRuns(of: words[index].bytes, lengths: lengths, to: &output)
      guard word < places.count, output.count - start <= Self.mostRunsOfAWord else { continue }
      places[word] = SIMD2(UInt32(runs.count), UInt32(runs.count + output.count - start))
      runs += output[start...]
    }
  }
}
