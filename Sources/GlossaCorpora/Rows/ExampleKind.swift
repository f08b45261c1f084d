/// The two things that a corpus can hold.
public enum ExampleKind: Sendable {
  /// Whole texts with labels, which train a classifier.
  case labeledText
  /// Tokens with a tag each, which train a tagger.
  case taggedSentence
}
