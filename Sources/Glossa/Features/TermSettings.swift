/// Which terms a text is made of.
package struct TermSettings: Codable, Sendable, Hashable {
  package static let longestNGram = 12

  package var markup = Markup.plain
  package var foldsCase = true
  /// Whether a word is just a run of letters, marks and digits, in lower case rather than case-folded. An app
  /// can cut such words without Glossa.
  package var cutsPlainWords = false
  /// Words with fewer code points are left out.
  package var minimumWordLength = 1
  /// Words that are left out, in order.
  package var stopWords: [String] = []
  /// The lengths of runs of words that are terms, if any are.
  package var wordGrams: ClosedRange<Int>? = 1...2
  /// The lengths of runs of characters within a word that are terms, if any are.
  package var characterGrams: ClosedRange<Int>?
  /// Whether the start and the end of a text count as words in runs of two or more.
  package var marksEnds = true

  package init() {}

  /// Single words, which an app can cut without Glossa.
  package static var plainWords: TermSettings {
    var settings = TermSettings()
    settings.cutsPlainWords = true
    settings.wordGrams = 1...1
    settings.marksEnds = false
    return settings
  }

  package var isValid: Bool {
    let ranges = [wordGrams, characterGrams].compactMap { $0 }
    return !ranges.isEmpty && ranges.allSatisfy { $0.lowerBound >= 1 && $0.upperBound <= Self.longestNGram }
  }
}
