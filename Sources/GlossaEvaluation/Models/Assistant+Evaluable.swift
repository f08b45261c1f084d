import Glossa
import GlossaCorpora

extension Assistant: Evaluable {
  /// An evaluation of no utterances, set up for this assistant's intents and slots.
  public var emptyEvaluation: AssistantEvaluation {
    AssistantEvaluation(intents: classifier.emptyEvaluation, slots: tagger.emptyEvaluation)
  }

  /// Answers each utterance of `batch`, counts the answers in `evaluation`, and returns them in order.
  @discardableResult
  public func judge(_ batch: Corpus<Utterance>, into evaluation: inout AssistantEvaluation) throws
    -> [JudgedExample]
  {
    let answers = predictions(for: batch.map(\.text)) { SegmentedText(tokens: batch[$0].sentence.tokens) }
    let intents = answers.enumerated().map { index, answer in
      evaluation.intents.add(
        batch[index].labeledText, at: batch.locations[index], prediction: answer.intent, on: classifier.scale)
    }
    let slots = try tagger.judge(
      batch.sentences, predictions: answers.map(\.tagging), into: &evaluation.slots)
    return evaluation.pair(intents: intents, slots: slots)
  }
}

extension Assistant: Explainable {
  func strongestFeatures(count: Int) -> [String: [WeightedFeature]] {
    classifier.strongestFeatures(count: count)
  }

  /// An utterance's mistakes are shown as spans, not as weighted words.
  func influences(on mistake: JudgedExample) -> [Influence] { [] }
}
