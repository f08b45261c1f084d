/// What an assistant makes of an utterance: what is wanted, and the particulars.
public struct AssistantPrediction: Sendable {
  /// One particular of an utterance, such as a city.
  public struct Slot: Sendable, Equatable {
    /// The words, their place and their probability. Its label is the slot's name.
    public let span: TaggedText.Span
    /// The listed value that the words stand for, such as "New York" for "NYC"; or else the words themselves.
    public let value: String

    /// The slot's name.
    public var name: String { span.label }
  }

  /// The intent, and every intent's probability.
  public let intent: Prediction
  /// The tokens, with their tags.
  public let tagging: TaggedText
  /// The slots, in order. Each is one that the intent had in training.
  public let slots: [Slot]
}
