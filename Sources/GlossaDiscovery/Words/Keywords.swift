import Glossa
import GlossaCorpora
import GlossaTraining

/// The words and pairs of words that tell groups of texts apart.
///
/// A term scores p · ln(p / q), where p is the share of a group's texts that have it, and q that of the other texts.
/// So a word that all groups use, as they use the small words of any language, scores nothing.
package struct Keywords: Sendable {
  /// How many words of a long text are read.
  private static let longestText = 400
  /// A pair says more than either of its words, and so wins where it is nearly as telling.
  private static let pairBonus = 1.4

  private static let stopWords = Set(
    FeatureOptions.englishStopWords
      + """
      again ago any anyone being can't cannot didn't doesn't don't each even ever get getting got hasn't haven't hello hi \
      i'd i'll i'm i've isn't it's just know let like may might more much must need no not now off one only other out please \
      really said say says shall should still tell thank thanks that's there's though too very want wasn't way what's \
      while why won't yet
      """.split(separator: " ").map(String.init))

  /// For each group, how many of its texts have each term.
  private let counts: [[String: Int]]
  private let sizes: [Int]
  private let totals: [String: Int]

  package init(ofGroups groups: [[String]]) {
    counts = groups.map { Self.terms(in: $0).joined().tally }
    sizes = groups.map(\.count)
    totals = counts.reduce(into: [:]) { $0.merge($1, uniquingKeysWith: +) }
  }

  /// Each text's terms, in lower case: its words but for numbers and English function words, and their pairs.
  package static func terms(in texts: [String]) -> [Set<String>] {
    Word.map(texts) { _, words in
      var terms: Set<String> = []
      var previous: Word?
      for word in words.prefix(longestText) {
        let isTerm =
          !word.isNumeric && !stopWords.contains(word.text.replacing("’", with: "'"))
          && word.text.utf8.count > 1
        if isTerm, !word.isCharacter { terms.insert(word.text) }
        if isTerm, let previous, word.joint != .pause {
          terms.insert(previous.text + (word.joint == .space ? " " : "") + word.text)
        }
        previous = isTerm ? word : nil
      }
      return terms
    }
  }

  /// Up to `count` terms of a group, the most telling first, of which none only repeats the words of those before.
  package func telling(ofGroup group: Int, count: Int) -> [String] {
    let otherCount = Double(sizes.reduce(0, +) - sizes[group])
    let scored = counts[group].compactMap { term, own -> (term: String, score: Double)? in
      let isPair = term.utf8.contains(UInt8(ascii: " "))
      guard own > 1 || (!isPair && sizes[group] < 10) else { return nil }
      let share = Double(own) / Double(sizes[group])
      let elsewhere =
        otherCount > 0 ? (Double(totals[term, default: own] - own) + 1) / (otherCount + 2) : 1e-6
      return share > elsewhere ? (term, share * log(share / elsewhere) * (isPair ? Self.pairBonus : 1)) : nil
    }
    var said: Set<Substring> = []
    var chosen: [String] = []
    for (term, _) in scored.sorted(by: { ($0.score, $1.term) > ($1.score, $0.term) })
    where chosen.count < count {
      // A plural, or any form that adds a final "s", is the same word.
      let stems = term.split(separator: " ").map { $0.hasSuffix("s") ? $0.dropLast() : $0 }
      guard !said.isSuperset(of: stems) else { continue }
      said.formUnion(stems)
      chosen.append(term)
    }
    return chosen
  }
}
