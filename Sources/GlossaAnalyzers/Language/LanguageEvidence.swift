import Glossa

/// The parts of a text that can show its language. They point into the text's bytes.
struct LanguageEvidence {
  private(set) var words: [UnsafeBufferPointer<UInt8>] = []
  /// For each word, whether it is likely to be a name: it is not the first, and has a capital and a small letter.
  private(set) var isName: [Bool] = []

  private static let longestText = 50_000

  init(_ text: UnsafeBufferPointer<UInt8>) {
    text.part(0..<min(text.count, Self.longestText)).forEachStretchOfProse { stretch in
      guard !Self.isFace(stretch) else { return }
      isName.append(!words.isEmpty && Self.isCapitalized(stretch))
      words.append(stretch)
    }
  }

  private static func isCapitalized(_ word: UnsafeBufferPointer<UInt8>) -> Bool {
    let first = word.scalar(at: 0)
    return ScalarTraits(first.value).isUppercase && first.end < word.count
      && ScalarTraits(word.scalar(at: first.end).value).category == .lowercaseLetter
  }

  /// ":D" and ";-p" have a letter, but no language.
  private static func isFace(_ word: UnsafeBufferPointer<UInt8>) -> Bool {
    word.count <= 3 && ":;=".utf8.contains(word[0])
  }
}
