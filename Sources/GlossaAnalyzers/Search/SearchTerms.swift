import Glossa

/// A query's terms as one language reads them, and the way to find them among a text's tokens.
struct SearchTerms: Sendable {
  private enum Term {
    /// For each token of a word, the spellings that match it. "sci-fi" and a word of Chinese are several
    /// tokens, which must stand in a row.
    case word([Set<String>])
    /// The spelling of each token that counts in a phrase.
    case phrase([String])
  }

  private let terms: [Term]
  private let lemmatizer: Lemmatizer
  private let isEnglish: Bool

  /// A word of a query has no context, so it is tried after words that make it a noun and a verb.
  private static let leadIns = ["en": ["the", "they"], "es": ["de", "no"]]

  init(_ query: SearchQuery, in language: LanguageTag, analyzer: WordAnalyzer) {
    let lemmatizer = analyzer.lemmatizer.narrowed(to: language.language)
    let isEnglish = language.isEnglish
    self.lemmatizer = lemmatizer
    self.isEnglish = isEnglish
    terms = query.terms.map { term in
      let tokens = (analyzer.read(term.text, in: language, markup: .plain).tokens ?? []).map(\.text)
      guard term.isQuoted else {
        return .word(
          tokens.map { token in
            // The lemmatizer needs the accents, which tell "cantó" from "canto".
            let form = Normalization.word(token, foldingCase: true)
            let lemmas = (Self.leadIns[language.language] ?? []).map {
              lemmatizer.lemmas(for: [$0, form])[1]
            }
            return Set(
              ([form] + lemmas + (isEnglish ? lemmatizer.verb(behind: form) : [])).map(\.plainlySpelled))
          })
      }
      let phrase = tokens.filter(\.countsInPhrase).map(\.plainlySpelled)
      guard let first = phrase.firstIndex(where: { !$0.isPunctuation }),
        let last = phrase.lastIndex(where: { !$0.isPunctuation })
      else { return .word(tokens.map { [$0.plainlySpelled] }) }
      return .phrase(Array(phrase[first...last]))
    }
  }

  /// For each term of the query, where it occurs.
  func occurrences(among tokens: [Analysis.Token]) -> [[Range<String.Index>]] {
    let spellings = tokens.map { token in
      let form = token.text.plainlySpelled
      return [form, token.lemma?.plainlySpelled ?? form] + (isEnglish ? lemmatizer.verb(behind: form) : [])
    }
    func runs(of count: Int, among places: [Int], matches: (_ part: Int, _ token: Int) -> Bool)
      -> [Range<String.Index>]
    {
      guard count > 0 else { return [] }
      return places.indices.dropLast(count - 1)
        .filter { start in (0..<count).allSatisfy { matches($0, places[start + $0]) } }
        .map { tokens[places[$0]].range.lowerBound..<tokens[places[$0 + count - 1]].range.upperBound }
    }
    return terms.map { term in
      switch term {
      case .word(let parts):
        runs(of: parts.count, among: Array(tokens.indices)) {
          spellings[$1].contains(where: parts[$0].contains)
        }
      case .phrase(let parts):
        runs(of: parts.count, among: tokens.indices.filter { tokens[$0].text.countsInPhrase }) {
          spellings[$1][0] == parts[$0]
        }
      }
    }
  }
}

extension Lemmatizer {
  /// "sing" for "singing", whose lemma as a noun is itself, although a search for the verb should find it.
  fileprivate func verb(behind word: String) -> [String] {
    word.hasSuffix("ing") ? [lemmas(for: ["we", "are", word, "it"])[2]] : []
  }
}

extension String {
  fileprivate var isPunctuation: Bool { unicodeScalars.allSatisfy { ScalarTraits($0).isPunctuation } }

  /// A phrase runs on over a comma or a hyphen, but not over the end of a sentence.
  fileprivate var countsInPhrase: Bool {
    !isPunctuation || unicodeScalars.contains(where: ".!?。！？".unicodeScalars.contains)
  }
}
