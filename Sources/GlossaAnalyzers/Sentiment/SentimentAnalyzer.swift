import Glossa

/// Scores the feeling of English text, from -1 (negative) through 0 (neutral) to 1 (positive).
///
/// ```swift
/// let analyzer = try SentimentAnalyzer()
/// analyzer.score(for: "The plot is thin, but the cast is WONDERFUL 😍")
/// ```
///
/// It takes any text for English; an ``Analyzer`` checks the language first, and also scores Spanish.
public struct SentimentAnalyzer: Sendable {
  /// A sentence or paragraph with its score.
  public struct Passage: Sendable, Equatable {
    /// The passage as it reads.
    public let text: String
    /// Where the passage stands in the text that was given.
    public let range: Range<String.Index>
    /// Its sentiment, from -1 to 1.
    public let score: Double
  }

  private let classifier: TextClassifier
  private let isSpanish: Bool
  /// Each is made on its first use.
  private var lexicon: SentimentLexicon { isSpanish ? .spanish : .english }

  /// Loads the ready-made model.
  public init() throws { try self.init(model: .sentiment, isSpanish: false) }

  private init(model: BuiltinModel, isSpanish: Bool) throws {
    classifier = try TextClassifier(builtin: model)
    self.isSpanish = isSpanish
  }

  static func spanish() throws -> SentimentAnalyzer {
    try SentimentAnalyzer(model: .spanishSentiment, isSpanish: true)
  }

  /// Returns the sentiment of a whole text.
  ///
  /// - Complexity: O(length of the text).
  public func score(for text: String, markup: Markup = .plain) -> Double {
    let cues = lexicon.cues(in: markup.plainText(of: text))
    let tally = ValenceTally(cues).score
    guard cues.contains(where: { $0.word != nil }) else { return tally }
    let reading = SentimentReading(cues, tally: tally)
    // The labels are in alphabetical order: negative, neutral, positive.
    let distribution = classifier.prediction(for: reading.terms).distribution
    let learned = Double(distribution[2] - distribution[0])
    // The classifier learned signs, and only the lexicon knows how strong a word is. But a sum of words misreads
    // "cannot recommend it enough", so it counts for less where the sentence turns on something.
    let share = reading.hasTwist ? 0.2 : 0.5
    return share * tally + (1 - share) * learned
  }

  /// What the classifier is given for a plain text.
  func terms(in text: String) -> String {
    let cues = lexicon.cues(in: text)
    return SentimentReading(cues, tally: ValenceTally(cues).score).terms
  }

  /// Cuts `text` into sentences or paragraphs, and scores each by itself.
  public func passages(in text: String, unit: Tokenizer.Unit, markup: Markup = .plain) -> [Passage] {
    Tokenizer(unit: unit, markup: markup).tokens(in: text).map {
      Passage(text: $0.text, range: $0.range, score: score(for: $0.text))
    }
  }

  /// The sentiment of a plain text that is in no language, if it has an emoji or emoticon that shows any.
  func scoreOfFaces(in text: String) -> Double? {
    let faces = lexicon.cues(in: text).filter { if case .face = $0 { true } else { false } }
    return faces.isEmpty ? nil : ValenceTally(faces).score
  }
}
