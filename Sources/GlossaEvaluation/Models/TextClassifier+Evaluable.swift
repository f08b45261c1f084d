import Glossa
import GlossaCorpora

extension TextClassifier: Evaluable {
  /// An evaluation of no texts, set up for this classifier's labels and threshold.
  public var emptyEvaluation: ClassifierEvaluation {
    ClassifierEvaluation(
      labels: labels, isMultiLabel: isMultiLabel, threshold: threshold)
  }

  /// Classifies each text of `batch`, counts the answers in `evaluation`, and returns them in order.
  @discardableResult
  public func judge(_ batch: Corpus<LabeledText>, into evaluation: inout ClassifierEvaluation)
    -> [JudgedExample]
  {
    predictions(for: batch.map(\.text)).enumerated().map { index, prediction in
      evaluation.add(batch[index], at: batch.locations[index], prediction: prediction, on: scale)
    }
  }

  /// Measures this classifier on `corpus`.
  public func evaluation(on corpus: Corpus<LabeledText>) -> ClassifierEvaluation {
    var evaluation = emptyEvaluation
    var sample = GroupSample<LabeledText, JudgedExample>()
    for batch in corpus.batches { sample.add(batch, answers: judge(batch, into: &evaluation)) }
    evaluation.countGroups(in: sample)
    return evaluation
  }
}

extension TextClassifier: Explainable {
  /// Weighs the words for a label that was wrongly given against one that was missed.
  func influences(on mistake: JudgedExample) -> [Influence] {
    let spurious = mistake.predicted.first { !mistake.actual.contains($0) }.flatMap(labels.firstIndex)
    let missed = mistake.actual.first { !mistake.predicted.contains($0) }.flatMap(labels.firstIndex)
    guard let label = spurious ?? missed else { return [] }
    return explanation(for: mistake.text, label: label, rival: spurious == nil ? nil : missed).words.map {
      Influence(range: $0.range, weight: spurious == nil ? -$0.contribution : $0.contribution)
    }
  }
}
