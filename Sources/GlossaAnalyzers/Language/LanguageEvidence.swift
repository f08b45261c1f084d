import Glossa

/// The parts of a text that can show its language.
struct LanguageEvidence {
  /// The ordinary words, with spaces between them.
  let words: String
  /// The words after the first that have a capital and then a small letter, which are likely to be names.
  let names: [String]

  private static let longestText = 50_000

  init(_ text: String) {
    var text = text
    var words = [UInt8]()
    var names = [String]()
    words.reserveCapacity(min(text.utf8.count, Self.longestText) + 1)
    text.withUTF8 { bytes in
      bytes.part(0..<min(bytes.count, Self.longestText)).forEachStretchOfProse { stretch in
        guard !Self.isFace(stretch) else { return }
        if !words.isEmpty, Self.isCapitalized(stretch) {
          names.append(String(decoding: stretch, as: UTF8.self))
        } else {
          words += stretch
          words.append(UInt8(ascii: " "))
        }
      }
    }
    self.words = String(decoding: words, as: UTF8.self)
    self.names = names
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
