import Glossa
import GlossaCorpora

extension WordTagger: Evaluable {}
extension Gazetteer: Evaluable {}

extension WordTagger: Explainable {
  /// A sentence's mistakes are shown as spans, not as weighted words.
  func influences(on mistake: JudgedExample) -> [Influence] { [] }
}

extension Tagger {
  /// An evaluation of no sentences, set up for this model's tags.
  public var emptyEvaluation: TaggerEvaluation { TaggerEvaluation(scheme: scheme, labels: labels) }

  /// Tags each sentence of `batch`, counts the answers in `evaluation`, and returns them in order.
  ///
  /// True spans that are written in another scheme than the model's are first rewritten in the model's.
  @discardableResult
  public func judge(_ batch: Corpus<TaggedSentence>, into evaluation: inout TaggerEvaluation) throws
    -> [JudgedExample]
  {
    try judge(batch, predictions: predictions(forTokens: batch.map(\.tokens)), into: &evaluation)
  }

  /// The same, given this model's prediction for each sentence.
  @discardableResult
  package func judge(
    _ batch: Corpus<TaggedSentence>, predictions: [TaggedText], into evaluation: inout TaggerEvaluation
  ) throws -> [JudgedExample] {
    let sentences = scheme.rewriting(batch.examples)
    let knownSpans = (self as? WordTagger)?.knownSpans
    return try predictions.enumerated().map { index, prediction in
      let judged = try evaluation.add(
        sentences[index], at: batch.locations[index], predicted: prediction.tokens.map(\.tag),
        probabilities: scheme.marksSpans
          ? prediction.spans.map(\.probability) : prediction.tokens.map(\.probability),
        knows: knows)
      if let knownSpans { evaluation.countSpans(of: judged, in: knownSpans) }
      return judged
    }
  }
}

extension TagScheme {
  /// The sentences with their spans written in this scheme, where they mark spans in another.
  package func rewriting(_ sentences: [TaggedSentence]) -> [TaggedSentence] {
    guard marksSpans else { return sentences }
    let tags = sentences.map(\.tags)
    let theirs = TagScheme(
      detectingIn: tags, outsideTag: tags.joined().contains(outsideTag) ? outsideTag : nil)
    guard theirs.marksSpans, theirs != self else { return sentences }
    return sentences.map { sentence in
      var rewritten = sentence
      rewritten.tags = self.tags(for: theirs.spans(in: sentence.tags), tokenCount: sentence.tags.count)
      return rewritten
    }
  }
}
