import GlossaCorpora

/// An example whose label a model that never saw the example contradicts.
public struct Suspect: Sendable, Equatable {
  /// The example's position in its corpus.
  public let index: Int
  /// The text, or the token of a sentence, that is in doubt.
  public let text: String
  /// The label or tag that it has.
  public let label: String
  /// How probable the model finds that.
  public let probability: Double
  /// The label or tag that the model would give.
  public let suggestion: String
  /// How probable the model finds the suggestion.
  public let suggestionProbability: Double
}
