import Glossa
import GlossaCorpora

/// A hash of every text and answer in order, which does not depend on how they are cut into batches.
package struct DataFingerprint: Sendable {
  private var hasher = ContentHasher()

  package init() {}

  package var text: String { hasher.fingerprint }

  @_specialize(where Example == LabeledText)
  @_specialize(where Example == TaggedSentence)
  package mutating func add<Example>(_ batch: Corpus<Example>) {
    for example in batch.examples {
      hasher.combine(example.plainText)
      for answer in example.answers { hasher.combine(answer) }
    }
  }

  /// A warning, as a clause, if these are just the examples that the model in `file` learned from.
  package func warning(ifTrainingDataOf file: ModelFile) -> String? {
    guard text == file.training.dataFingerprint else { return nil }
    return "the model learned from these very examples, so the figures flatter it. Measure on other data"
  }
}
