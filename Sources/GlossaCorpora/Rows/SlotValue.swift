/// A value that a slot can have, with the other ways to say it.
public struct SlotValue: Hashable, Sendable {
  /// The slot's name, or `nil` if the synonyms hold for any slot.
  public var slot: String?
  /// The canonical value, such as "New York".
  public var value: String
  /// What else stands for it, such as "NYC".
  public var synonyms: [String]

  /// Whether the export's own tool finds the value wherever it stands, so that nobody marked it in an utterance.
  var isUnmarked = false

  /// Creates a value.
  public init(slot: String? = nil, value: String, synonyms: [String] = []) {
    self.slot = slot
    self.value = value
    self.synonyms = synonyms
  }

  /// The value, and then its synonyms.
  package var wordings: [String] { [value] + synonyms }
}
