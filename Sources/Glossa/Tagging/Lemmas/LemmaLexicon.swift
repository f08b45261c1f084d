/// What a lemmatizer remembers of its training data: the lemmas, and the common words that always had one.
package struct LemmaLexicon: Sendable {
  private struct Settings: Codable {
    var bonus: Float
    var language: String?
  }

  private let settings: Settings
  private let lemmas: StringTable
  /// The words whose lemma is settled, as `key(of:)` writes them.
  private let words: StringTable
  private let wordLemmas: StoredArray<UInt32>

  /// - Parameter settled: Distinct keys, each with its lemma.
  package init(lemmas: [String], settled: [(key: String, lemma: String)], bonus: Float, language: String?) {
    var table = StringTable.Builder()
    for lemma in lemmas { _ = table.insert(lemma) }
    settings = Settings(bonus: bonus, language: language)
    words = StringTable(settled.map(\.key))
    wordLemmas = StoredArray(settled.map { table.insert($0.lemma) })
    self.lemmas = table.table()
  }

  /// What is added to the score of an edit tree that makes a known lemma: "recomendar", not "recomiendar".
  var bonus: Float { settings.bonus }
  /// The training data's language. It stays with this part when another lemmatizer includes it.
  var language: String? { settings.language }

  package static func key(of word: String) -> String {
    word.utf8.allSatisfy { $0 < 0x80 } ? word : Normalization.word(word, foldingCase: false)
  }

  func has(_ lemma: String) -> Bool { lemmas.id(of: lemma) != nil }

  func settledLemma(of word: String) -> String? {
    words.id(of: Self.key(of: word)).map { lemmas[Int(wordLemmas[Int($0)])] }
  }
}

extension LemmaLexicon: StoredComponent {
  package init(component: ModelComponent) throws {
    settings = try component.settings(ofKind: "lemma_lexicon")
    lemmas = try component.child("lemmas")
    words = try component.child("words")
    wordLemmas = try component.section("word_lemmas", count: words.count)
    let lemmaCount = lemmas.count
    try component.require(wordLemmas.buffer.allSatisfy { $0 < lemmaCount }, "a word's lemma is missing")
  }

  package var component: ModelComponent {
    ModelComponent(
      kind: "lemma_lexicon", settings: settings, sections: ["word_lemmas": wordLemmas.bytes],
      children: ["lemmas": lemmas.component, "words": words.component])
  }
}
