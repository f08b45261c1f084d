import Glossa

/// How a model compares with the best answer that takes no notice of the text.
struct BaselineLead {
  let metric: Metric
  /// What the model scores.
  let value: Double
  /// What that answer scores.
  let baseline: Double
  /// That answer, in words.
  let guess: String
  /// Whether the model is ahead by more than chance would put it, at 95% confidence.
  let isClear: Bool

  /// - Parameter countsLabelsAlike: Whether the model was asked to give up some accuracy for its rare labels.
  ///   Their mean recall then decides, which for any guess is one over their number.
  init(_ scorecard: Scorecard, countsLabelsAlike: Bool) {
    let scores = scorecard.confusion.scores.filter { $0.support > 0 }.sorted { $0.support > $1.support }
    let commonest = "always answering \(scores.first?.label.quoted() ?? "the same")"
    let effect = scorecard.designEffect
    let headline = scorecard.headline
    if scorecard.subject == .label, countsLabelsAlike, scores.count > 1 {
      metric = .macroRecall
      value = scores.macroAverage(\.recall)
      baseline = 1 / Double(scores.count)
      guess = commonest
      // Two examples more a label, one found and one missed, keep a recall of 0 or 1 from seeming certain.
      let variance = scores.reduce(0.0) { sum, score in
        let recall = (score.correctCount + 1).share(of: score.support + 2)
        return sum + recall * (1 - recall) / Double(score.support)
      }
      isClear = value - baseline > Estimate.z * (effect * variance).squareRoot() * baseline
      return
    }
    metric = headline.metric
    value = headline.estimate.value
    switch scorecard.subject {
    case .label, .utterance:
      baseline = scorecard.baseline?.accuracy ?? 0
      guess = commonest
      // McNemar's test: the guess is right on just the commonest label's texts.
      let fixed = scores.dropFirst().reduce(0) { $0 + $1.correctCount }
      let broken = scores.first.map { $0.support - $0.correctCount } ?? 0
      isClear = Double(fixed - broken) > Estimate.z * (effect * Double(fixed + broken)).squareRoot()
      return
    case .labelSet:
      let best = Self.bestFixedSet(of: scores, textCount: scorecard.exampleCount)
      baseline = best.f1
      guess = best.size > 1 ? "always giving the \(best.size) commonest labels" : commonest
    case .span:
      baseline = 0
      guess = "marking no spans"
    case .tag, .lemma:
      baseline = scorecard.baseline?.accuracy ?? 0
      guess = scorecard.subject == .lemma ? "leaving each word as it is" : commonest
    }
    isClear = headline.estimate.interval?.lowerBound ?? 0 > baseline + 0.01
  }

  /// How many of the commonest labels give the best micro F1 if every text gets them all.
  private static func bestFixedSet(of scores: [LabelScore], textCount: Int) -> (size: Int, f1: Double) {
    let total = scores.reduce(0) { $0 + $1.support }
    var found = 0
    let sets = scores.enumerated().map { index, score in
      found += score.support
      return (size: index + 1, f1: (2 * found).share(of: total + (index + 1) * textCount))
    }
    return sets.max { $0.f1 < $1.f1 } ?? (0, 0)
  }
}
