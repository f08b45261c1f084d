/// How some new texts differ from those that a model learned from.
public struct Drift: Sendable {
  /// How often the model gives one label, beside how often it did.
  public struct LabelShift: Sendable, Equatable {
    /// The label, or a tagger's span type or tag.
    public let label: String
    /// The share of the reference texts that got it. For a tagger, it is of all the spans or tokens.
    public let referenceShare: Double
    /// The same for the new texts.
    public let share: Double
    /// Whether this change alone would raise the alarm.
    public let isSignificant: Bool

    /// The share now, less the share before.
    public var change: Double { share - referenceShare }
  }

  /// A word that is new, or at least three times as common as it was.
  public struct NewTerm: Sendable, Equatable {
    /// The word, case-folded.
    public let term: String
    /// How many of the new texts have it.
    public let count: Int
    /// The share of the new texts that have it.
    public let share: Double
    /// The share of the reference texts that had it, or 0 if hardly any did.
    public let referenceShare: Double
  }

  /// Texts that have new words in common.
  public struct NewTopic: Sendable, Equatable {
    /// How many texts there are.
    public let count: Int
    /// The new words, the most telling first.
    public let keywords: [String]
    /// The starts of a few of the texts.
    public let examples: [String]
  }

  /// Something else that clearly more texts have, such as an unusual length.
  public struct Change: Sendable, Equatable {
    /// What those texts do, as in "are unusually long".
    public let description: String
    /// The share of the reference texts that did.
    public let referenceShare: Double
    /// The share of the new texts that do.
    public let share: Double
  }

  /// The p-value below which texts have drifted.
  static let significanceLevel = 0.05
  /// The measures, the traits and the labels each get an equal part of that.
  static let familyCount = 3.0

  /// How many texts were compared, or for a tagger how many sentences.
  public let textCount: Int
  /// How many they were compared with.
  public let referenceCount: Int
  /// A bound on the chance that texts like the reference would differ so much.
  public let pValue: Double
  /// The share of the texts that are of a kind that the reference lacked. It is 0 unless they have drifted.
  public let unfamiliarShare: Double
  /// How often the model's best label, or a token's tag, is likely to be right now.
  ///
  /// For a classifier, it takes most unfamiliar texts to have no right label among the model's.
  public let estimatedAccuracy: Double
  /// The same by the model's probabilities alone, which holds if its labels suit the unfamiliar texts too.
  public let estimatedAccuracyIfLabelsApply: Double
  /// How often it was right on examples that were held out from its training, if that is known.
  public let referenceAccuracy: Double?
  /// Every label that the model gave either time, the largest change first.
  public let labelShares: [LabelShift]
  /// The words that are new, the clearest first.
  public let newTerms: [NewTerm]
  /// The topics that those words form, the largest first.
  public let newTopics: [NewTopic]
  /// What else has changed, the clearest first.
  public let changes: [Change]
  /// Whether the model is a tagger, whose texts are sentences.
  let isOfSentences: Bool

  /// Whether the texts have changed by more than chance and trifles account for: a p-value below 0.05.
  public var isDrifted: Bool { pValue < Self.significanceLevel }

  /// The labels that clearly grew or shrank, the largest change first.
  public var labelShifts: [LabelShift] { labelShares.filter(\.isSignificant) }
}
