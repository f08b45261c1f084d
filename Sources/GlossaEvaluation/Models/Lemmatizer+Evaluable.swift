import Glossa
import GlossaCorpora

extension Lemmatizer: Evaluable {
  /// An evaluation of no sentences, whose tags are lemmas.
  public var emptyEvaluation: TaggerEvaluation { .ofLemmas }

  /// Lemmatizes each sentence of `batch`, counts the answers in `evaluation`, and returns them in order.
  ///
  /// The truth is a sentence's lemmas, or its tags if it has none.
  @discardableResult
  public func judge(_ batch: Corpus<TaggedSentence>, into evaluation: inout TaggerEvaluation) throws
    -> [JudgedExample]
  {
    try lemmas(for: batch.map(\.tokens)).enumerated().map { index, predicted in
      var sentence = batch[index]
      sentence.tags = sentence.lemmas ?? sentence.tags
      return try evaluation.add(sentence, at: batch.locations[index], predicted: predicted, knows: knows)
    }
  }
}
