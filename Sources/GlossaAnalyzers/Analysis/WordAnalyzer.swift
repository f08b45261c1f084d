import Glossa

/// Cuts a text once, and runs the ready-made models that answer word by word.
struct WordAnalyzer: Sendable {
  /// The languages that the lemmatizer and the part-of-speech tagger were trained on.
  static let languages: Set = ["en", "es"]
  /// The languages whose tokens the lemmatizer's rules cut. Portuguese is cut as Spanish is, for its names.
  static let cutLanguages = languages.union(["pt"])

  /// Always loaded, since its rules cut the tokens, which must not depend on the parts that are asked for.
  let lemmatizer: Lemmatizer
  private let partsOfSpeech: WordTagger?
  /// The tagger of each language's names.
  private var names: [String: WordTagger] = [:]
  let parts: Analyzer.Parts

  init(_ parts: Analyzer.Parts) throws {
    self.parts = parts
    lemmatizer = try Lemmatizer(builtin: .lemmas)
    partsOfSpeech = parts.contains(.partsOfSpeech) ? try WordTagger(builtin: .partsOfSpeech) : nil
    guard parts.contains(.entities) else { return }
    let shared = try WordTagger(builtin: .spanishAndPortugueseEntities)
    names = ["en": try WordTagger(builtin: .entities), "es": shared, "pt": shared]
  }

  /// - Parameter given: The tokens of `text`, if it comes with any.
  func read(_ text: String, given: SegmentedText? = nil, in language: LanguageTag, markup: Markup) -> (
    tokens: [Analysis.Token]?, entities: [TaggedText.Span]?
  ) {
    let wantsTokens = !parts.isDisjoint(with: [.lemmas, .partsOfSpeech])
    guard Self.cutLanguages.contains(language.language) else {
      guard wantsTokens else { return (nil, nil) }
      let words =
        given.map { Array(zip($0.tokens, $0.ranges)) }
        ?? Tokenizer(markup: markup).tokens(in: text).map { ($0.text, $0.range) }
      return (words.map { Analysis.Token(text: $0, range: $1, lemma: nil, partOfSpeech: nil) }, nil)
    }
    let names = names[language.language]
    let cutter = lemmatizer.narrowed(to: language.isEnglish ? "en" : "es")
    let lemmatizer = Self.languages.contains(language.language) ? cutter : nil
    if let given {
      return (
        wantsTokens ? tokens(of: given, by: lemmatizer) : nil, names?.predictions(for: [given])[0].spans
      )
    }
    // Part by part, so that a long text takes little more memory than its analysis does.
    let cuts = TextCuts(text, markup: markup, rules: cutter.rules)
    var words: [Analysis.Token]? = wantsTokens ? [] : nil
    var entities: [TaggedText.Span]? = names == nil ? nil : []
    var tokenCount = 0
    words?.reserveCapacity(cuts.tokenCount)
    cuts.forEachPart { part in
      (
        count: part.tokens.count, words: wantsTokens ? tokens(of: part, by: lemmatizer) : [],
        spans: names?.predictions(for: [part])[0].spans ?? []
      )
    } _: { part in
      words? += part.words
      entities? += part.spans.map { $0.shifted(byTokens: tokenCount) }
      tokenCount += part.count
    }
    return (words, entities)
  }

  /// - Parameter lemmatizer: None for a language whose words no model knows.
  private func tokens(of segments: SegmentedText, by lemmatizer: Lemmatizer?) -> [Analysis.Token] {
    let sentences = segments.tokensBySentence
    let lemmas = parts.contains(.lemmas) ? lemmatizer.map { sentences.flatMap($0.lemmas(for:)) } : nil
    let tags = lemmatizer == nil ? nil : partsOfSpeech.map { Array($0.tags(for: sentences).joined()) }
    return segments.tokens.indices.map {
      Analysis.Token(
        text: segments.tokens[$0], range: segments.ranges[$0], lemma: lemmas?[$0], partOfSpeech: tags?[$0])
    }
  }
}
