import Glossa

/// A query's words as one language reads them, and the way to find them among a text's tokens.
struct SearchTerms: Sendable {
  /// For each word of the query, for each of its tokens, the spellings that match it. "sci-fi" and a word of
  /// Chinese are several tokens, which must stand in a row.
  private let terms: [[Set<String>]]
  private let lemmatizer: Lemmatizer
  private let isEnglish: Bool

  /// A word of a query has no context, so it is tried after words that make it a noun and a verb.
  private static let leadIns = ["en": ["the", "they"], "es": ["de", "no"]]

  init(_ words: [String], in language: LanguageTag, analyzer: WordAnalyzer) {
    let lemmatizer = analyzer.lemmatizer
    let isEnglish = language.isEnglish
    self.lemmatizer = lemmatizer
    self.isEnglish = isEnglish
    terms = words.map { word in
      (analyzer.read(word, in: language, markup: .plain).tokens ?? []).map { token in
        let form = token.text.folded
        let lemmas = (Self.leadIns[language.language] ?? []).map { lemmatizer.lemmas(for: [$0, form])[1] }
        return Set([form] + lemmas.map(\.folded) + (isEnglish ? lemmatizer.verb(behind: form) : []))
      }
    }
  }

  /// For each word of the query, where it occurs.
  func occurrences(among tokens: [Analysis.Token]) -> [[Range<String.Index>]] {
    let spellings = tokens.map { token in
      let form = token.text.folded
      return [form, token.lemma?.folded ?? form] + (isEnglish ? lemmatizer.verb(behind: form) : [])
    }
    return terms.map { term in
      tokens.indices.dropLast(max(0, term.count - 1))
        .filter { start in
          !term.isEmpty
            && term.indices.allSatisfy { spellings[start + $0].contains(where: term[$0].contains) }
        }
        .map { tokens[$0].range.lowerBound..<tokens[$0 + term.count - 1].range.upperBound }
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
  fileprivate var folded: String { Normalization.word(self, foldingCase: true) }
}
