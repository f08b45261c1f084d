import Glossa

/// What an ``Analyzer`` found in one text.
///
/// A part is nil if it was not asked for, or if its model does not know the text's language.
public struct Analysis: Sendable {
  /// A word or mark, with what is known of it.
  public struct Token: Sendable, Equatable {
    /// The token as it reads.
    public let text: String
    /// Where the token stands in the text.
    public let range: Range<String.Index>
    /// Its dictionary form.
    public let lemma: String?
    /// Its part of speech as Universal Dependencies names it, such as `NOUN`.
    public let partOfSpeech: String?
  }

  /// The text that was analyzed, into which all ranges point.
  public let text: String
  /// The BCP 47 tag of the language that the text was analyzed in, or `und` if nothing in it shows one.
  public let language: String
  /// The most probable languages, in order. There are none if the language was given or is `und`.
  public let languageHypotheses: [LanguageRecognizer.Hypothesis]
  /// The text's sentiment, from -1 to 1.
  public internal(set) var sentiment: Double?
  /// The sentiment of each sentence or paragraph, if ``Analyzer/passageUnit`` asks for it.
  public internal(set) var passages: [SentimentAnalyzer.Passage]?
  /// The names of people (`PER`), places (`LOC`) and organizations (`ORG`), in order.
  public internal(set) var entities: [TaggedText.Span]?
  /// The tokens, in any language, if lemmas or parts of speech were asked for.
  public internal(set) var tokens: [Token]?
  /// The answer of each of ``Analyzer/classifiers``.
  public internal(set) var classifierResults: [Prediction?] = []
  /// The answer of each of ``Analyzer/taggers``.
  public internal(set) var taggerResults: [TaggedText?] = []
}
