import Glossa

/// A word or a number of a text. In a script without spaces, each character is one.
struct Word {
  /// How a word is joined to the one before it.
  enum Joint {
    /// By nothing at all, as in Chinese.
    case nothing
    /// By spaces, or by a mark within a phrase, such as a hyphen.
    case space
    /// Not at all: it starts a line, a sentence or a clause.
    case pause
  }

  /// The word in lower case.
  let text: String
  /// Where it stands, in UTF-8 offsets.
  let range: Range<Int>
  let joint: Joint

  var isNumeric: Bool { text.utf8.contains { (0x30...0x39).contains($0) } }

  /// Whether this is a character of a script without spaces, which says little alone.
  var isCharacter: Bool {
    text.unicodeScalars.first.map { ScalarTraits($0) }.map { $0.isIdeographic || $0.isClustered } ?? false
  }

  /// What `read` makes of the words of each text, computed on every core.
  static func map<Result>(_ texts: [String], _ read: (_ text: String, [Word]) -> Result) -> [Result] {
    Parallel.mapBlocks(of: texts.count, size: 256) { block in
      var reader = WordReader(WordReader.Rules(TermSettings()))
      return texts[block].map { read($0, words(in: $0, reader: &reader)) }
    }
    .flatMap { $0 }
  }

  private static func words(in text: String, reader: inout WordReader) -> [Word] {
    let bytes = Array(text.utf8)
    var words: [Word] = []
    for (token, range) in reader.words(in: text) {
      guard let first = token.unicodeScalars.first.map({ ScalarTraits($0) }), first.isLetter || first.isNumber
      else {
        continue
      }
      let gap = words.last.map { bytes[min($0.range.upperBound, range.lowerBound)..<range.lowerBound] }
      words.append(Word(text: token, range: range, joint: gap.map(joint) ?? .pause))
    }
    return words
  }

  private static func joint(across gap: ArraySlice<UInt8>) -> Joint {
    guard let first = gap.first else { return .nothing }
    let isWithinPhrase = gap.count == 1 && first != UInt8(ascii: "\n") && first != UInt8(ascii: ",")
    return isWithinPhrase || gap.allSatisfy { $0 == UInt8(ascii: " ") } ? .space : .pause
  }
}
