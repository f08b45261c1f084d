import Glossa

/// Scores the feeling of English text, from -1 (negative) through 0 (neutral) to 1 (positive).
///
/// ```swift
/// let analyzer = try SentimentAnalyzer()
/// analyzer.score(for: "The plot is thin, but the cast is WONDERFUL 😍")
/// ```
///
/// It takes any text for English; an ``Analyzer`` checks the language first.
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
  private let lexicon = SentimentLexicon.english

  /// Loads the ready-made model.
  public init() throws { classifier = try TextClassifier(builtin: .sentiment) }

  /// Returns the sentiment of a whole text.
  ///
  /// - Complexity: O(length of the text).
  public func score(for text: String, markup: Markup = .plain) -> Double {
    let text = markup.plainText(of: text)
    let cues = lexicon.cues(in: text)
    let tally = ValenceTally(cues)
    guard cues.contains(where: { if case .word = $0 { true } else { false } }) else { return tally.score }
    let prediction = classifier.prediction(for: text.withStraightApostrophes)
    guard prediction.knownFeatureCount > 0 else { return tally.score }
    // The labels are in alphabetical order: negative, neutral, positive.
    let learned = Double(prediction.distribution[2] - prediction.distribution[0])
    // The classifier knows phrases and topics, and the lexicon rare words and grammar, so their mean beats
    // both. But a bag of words mostly misses a negation or a contrast, and may not outvote one.
    return tally.hasTwist && learned * tally.score < 0 ? tally.score : (learned + tally.score) / 2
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
