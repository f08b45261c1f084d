/// A feature's name, with its weight for a label or its part in one text's score.
public struct WeightedFeature: Sendable, Equatable {
  /// A word, a run of words such as "not good", or a run of characters such as "[␣goo]".
  public let name: String
  /// How much the feature speaks for the label; negative if against it.
  public let weight: Double

  package init(name: String, weight: Double) {
    self.name = name
    self.weight = weight
  }
}
