import Glossa

/// Finds each text's language, and runs the ready-made models that know it, and any of your own.
///
/// ```swift
/// let analysis = try Analyzer().analysis(of: "Ms. Keras Smith was truly magnificent.")
/// print(analysis.language, analysis.sentiment ?? 0, analysis.entities?.map(\.text) ?? [])
/// ```
public struct Analyzer: Sendable {
  /// What to find besides the language.
  public struct Parts: OptionSet, Sendable {
    /// A bit for each part.
    public let rawValue: Int

    /// Creates a set from its bits.
    public init(rawValue: Int) { self.rawValue = rawValue }

    /// Sentiment, in English and Spanish.
    public static let sentiment = Parts(rawValue: 1)
    /// Names, in English, Spanish and Portuguese.
    public static let entities = Parts(rawValue: 2)
    /// Tokens, with their lemmas in English and Spanish.
    public static let lemmas = Parts(rawValue: 4)
    /// Tokens, with their parts of speech in English and Spanish.
    public static let partsOfSpeech = Parts(rawValue: 8)
    /// Everything.
    public static let all: Parts = [.sentiment, .entities, .lemmas, .partsOfSpeech]
  }

  /// How tags and character references are read.
  public var markup = Markup.plain
  /// If set, sentiment is also given for each sentence or paragraph.
  public var passageUnit: Tokenizer.Unit?
  /// How many language hypotheses an analysis keeps.
  public var hypothesisCount = 3
  /// Your own classifiers. One that records a language skips the texts that are in another.
  public var classifiers: [TextClassifier] = []
  /// Your own taggers and gazetteers, which skip texts likewise.
  public var taggers: [any Tagger] = []

  private enum LanguageSource {
    case given(String)
    case detected(LanguageRecognizer)
  }

  private let source: LanguageSource
  /// The analyzer of each language's sentiment.
  private let sentiment: [String: SentimentAnalyzer]
  let words: WordAnalyzer?

  /// Creates an analyzer that detects each text's language. It loads only the models that `parts` need.
  public init(parts: Parts = .all, recognizer: LanguageRecognizer? = nil) throws {
    try self.init(parts, source: .detected(recognizer ?? LanguageRecognizer()))
  }

  /// Creates an analyzer that takes every text to be in `language`, a BCP 47 tag.
  public init(parts: Parts = .all, language: String) throws {
    guard LanguageTag(language).isWellFormed else {
      throw GlossaError(
        "\(language.quoted()) is not a language tag", remedy: "Give a BCP 47 tag, such as en or pt-BR.",
        kind: .option)
    }
    try self.init(parts, source: .given(language))
  }

  private init(_ parts: Parts, source: LanguageSource) throws {
    self.source = source
    sentiment = parts.contains(.sentiment) ? ["en": try SentimentAnalyzer(), "es": try .spanish()] : [:]
    words = parts.subtracting(.sentiment).isEmpty ? nil : try WordAnalyzer(parts)
  }

  /// Analyzes one text.
  ///
  /// - Complexity: O(length of the text).
  public func analysis(of text: String) -> Analysis { analysis(of: text, given: nil, markup: markup) }

  /// Analyzes one sentence that is already cut into tokens. Its text is the tokens with spaces between them.
  public func analysis(ofTokens tokens: [String]) -> Analysis { analysis(of: SegmentedText(tokens: tokens)) }

  /// Analyzes many texts, on every core.
  public func analyses(of texts: [String]) -> [Analysis] { texts.flatMapBlocks { $0.map(analysis(of:)) } }

  package func analysis(of segments: SegmentedText) -> Analysis {
    analysis(of: segments.text, given: segments, markup: .plain)
  }

  /// The terms that the sentiment model was given for a text, if one knows its language.
  package func sentimentTerms(of analysis: Analysis) -> String? {
    sentiment[LanguageTag(analysis.language).language]?.terms(in: markup.plainText(of: analysis.text))
  }

  package static func findsLemmas(in language: String) -> Bool {
    WordAnalyzer.languages.contains(LanguageTag(language).language)
  }

  private func analysis(of text: String, given: SegmentedText?, markup: Markup) -> Analysis {
    let plain = markup.plainText(of: text)
    var analysis = language(of: text, reading: plain)
    let language = LanguageTag(analysis.language)
    if let sentiment = sentiment[language.language] {
      analysis.sentiment = sentiment.score(for: plain)
      analysis.passages = passageUnit.map { sentiment.passages(in: text, unit: $0, markup: markup) }
    } else if language.isUndetermined {
      analysis.sentiment = sentiment["en"]?.scoreOfFaces(in: plain)
    }
    if let words {
      (analysis.tokens, analysis.entities) = words.read(text, given: given, in: language, markup: markup)
    }
    analysis.classifierResults = classifiers.map { classifier in
      let readsHTML = classifier.scorer.features?.rules.settings.markup == .html
      return classifier.suits(language) ? classifier.prediction(for: readsHTML ? text : plain) : nil
    }
    analysis.taggerResults = taggers.map {
      $0.suits(language) ? $0.prediction(for: text, markup: markup) : nil
    }
    return analysis
  }

  private func language(of text: String, reading plain: String) -> Analysis {
    switch source {
    case .given(let language): return Analysis(text: text, language: language, languageHypotheses: [])
    case .detected(let recognizer):
      let hypotheses = recognizer.hypotheses(for: plain, maximumCount: max(1, hypothesisCount))
      return Analysis(
        text: text, language: hypotheses.first?.language ?? LanguageRecognizer.undetermined,
        languageHypotheses: hypotheses)
    }
  }
}

extension StoredModel {
  /// Whether nothing says that this model is for another language. A text of emoji or numbers is in none.
  fileprivate func suits(_ language: LanguageTag) -> Bool {
    language.isUndetermined || file.language.map { LanguageTag($0).agrees(with: language) } ?? true
  }
}
