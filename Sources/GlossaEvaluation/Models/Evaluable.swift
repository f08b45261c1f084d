import Glossa
import GlossaCorpora

/// A model whose answers can be judged against a corpus: a classifier, tagger, assistant, gazetteer or lemmatizer.
public protocol Evaluable: Sendable {
  /// What the model's corpora hold.
  associatedtype Example: CorpusExample
  /// What judging its answers gives.
  associatedtype Result: Evaluation

  /// An evaluation of no examples, set up for this model's labels.
  var emptyEvaluation: Result { get }

  /// Answers each example of `batch`, counts the answers in `evaluation`, and returns them in order.
  ///
  /// Call this for one batch after another to measure a corpus that does not fit in memory.
  @discardableResult
  func judge(_ batch: Corpus<Example>, into evaluation: inout Result) throws -> [JudgedExample]
}

extension Evaluable {
  /// Measures this model on `corpus`. The intervals count near-copies, and the examples of a group, as one.
  public func evaluation(on corpus: Corpus<Example>) throws -> Result {
    var evaluation = emptyEvaluation
    var sample = GroupSample<Example, JudgedExample>()
    for batch in corpus.batches {
      try Task.checkCancellation()
      sample.add(batch, answers: try judge(batch, into: &evaluation))
    }
    evaluation.countGroups(in: sample)
    return evaluation
  }
}

extension Corpus {
  /// Consecutive parts whose predictions take little memory.
  package var batches: some Sequence<Corpus> {
    let size = 2048
    return stride(from: 0, to: count, by: size).lazy.map { subset(Array($0..<Swift.min(count, $0 + size))) }
  }
}
