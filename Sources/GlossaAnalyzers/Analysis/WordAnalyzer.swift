import Glossa

/// Cuts a text once, and runs the ready-made models that answer word by word.
struct WordAnalyzer: Sendable {
  /// The languages that the lemmatizer and the part-of-speech tagger were trained on.
  static let languages: Set = ["en", "es"]

  /// Always loaded, since its rules cut the tokens, which must not depend on the parts that are asked for.
  let lemmatizer: Lemmatizer
  private let partsOfSpeech: WordTagger?
  private let names: WordTagger?
  let parts: Analyzer.Parts

  init(_ parts: Analyzer.Parts) throws {
    self.parts = parts
    lemmatizer = try Lemmatizer(builtin: .lemmas)
    partsOfSpeech = parts.contains(.partsOfSpeech) ? try WordTagger(builtin: .partsOfSpeech) : nil
    names = parts.contains(.entities) ? try WordTagger(builtin: .entities) : nil
  }

  /// - Parameter given: The tokens of `text`, if it comes with any.
  func read(_ text: String, given: SegmentedText? = nil, in language: LanguageTag, markup: Markup) -> (
    tokens: [Analysis.Token]?, entities: [TaggedText.Span]?
  ) {
    let wantsTokens = !parts.isDisjoint(with: [.lemmas, .partsOfSpeech])
    guard Self.languages.contains(language.language) else {
      guard wantsTokens else { return (nil, nil) }
      let words =
        given.map { Array(zip($0.tokens, $0.ranges)) }
        ?? Tokenizer(markup: markup).tokens(in: text).map { ($0.text, $0.range) }
      return (words.map { Analysis.Token(text: $0, range: $1, lemma: nil, partOfSpeech: nil) }, nil)
    }
    let segments = given ?? SegmentedText(text, markup: markup, rules: lemmatizer.rules)
    let entities = language.isEnglish ? names?.predictions(for: [segments])[0].spans : nil
    return (wantsTokens ? tokens(of: segments) : nil, entities)
  }

  private func tokens(of segments: SegmentedText) -> [Analysis.Token] {
    let sentences = segments.tokensBySentence
    let lemmas = parts.contains(.lemmas) ? Array(lemmatizer.lemmas(for: sentences).joined()) : nil
    let tags = partsOfSpeech.map { Array($0.tags(for: sentences).joined()) }
    return segments.tokens.indices.map {
      Analysis.Token(
        text: segments.tokens[$0], range: segments.ranges[$0], lemma: lemmas?[$0], partOfSpeech: tags?[$0])
    }
  }
}
