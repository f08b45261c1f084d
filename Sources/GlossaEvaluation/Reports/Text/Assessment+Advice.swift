import Glossa
import GlossaCorpora

extension Assessment {
  /// The three steps, at most, that would most likely help, each with the way to take it.
  var advice: [DataWarning] {
    guard trainer != nil else { return [] }
    let isUseless = scorecard.exampleCount > 0 && isNoBetterThanGuessing
    let steps =
      isUseless ? [checking, weighting, transfer] : [merging, weighting, moreExamples, transfer, threshold]
    return Array(steps.compactMap { $0 }.prefix(3))
  }

  private func step(_ kind: String, _ wording: Message) -> DataWarning {
    DataWarning(kind: "advice_" + kind, wording: "Next: \(wording)")
  }

  /// What trains such a model, if it is of a kind that advice is given for.
  private var trainer: Message? {
    switch file?.kind {
    case "classifier": "\(setting: "ClassifierTrainer")"
    case "tagger": "\(setting: "TaggerTrainer")"
    case "assistant": "\(setting: "AssistantTrainer")"
    default: nil
    }
  }

  private func retraining(with setting: Message) -> Message { "\(trainer ?? "training") with \(setting)" }

  private var checking: DataWarning {
    step(
      "check_data",
      "make sure that the right columns were read and that the labels follow from the texts: run \(setting: "check") with \(setting: "findsSuspects")."
    )
  }

  /// Two labels that take a quarter of each other's cases may be one thing under two names.
  private var merging: DataWarning? {
    let confusion = scorecard.confusion
    let scores = confusion.scoresByLabel
    guard scorecard.subject == .label, scores.count > 2, scorecard[.meanAbsoluteError] == nil else {
      return nil
    }
    let pairs = confusion.mistakes.compactMap { cell, count -> (from: String, to: String, count: Int)? in
      guard let one = cell.actual.flatMap({ scores[$0] }), let other = cell.predicted.flatMap({ scores[$0] })
      else { return nil }
      let mixed = count + confusion[actual: other.label, predicted: one.label]
      let correct = one.correctCount + other.correctCount
      let strays = one.support + other.support - correct - mixed
      guard mixed >= 8, 3 * mixed >= correct, mixed >= 2 * strays, other.support > 0 else { return nil }
      return one.support <= other.support ? (one.label, other.label, mixed) : (other.label, one.label, mixed)
    }
    guard let pair = pairs.max(by: { $0.count < $1.count }) else { return nil }
    let merged = scorecard.headline.estimate.value + pair.count.share(of: scorecard.exampleCount)
    // Merging makes guessing easier too, and helps only if the model gains more than guessing does.
    let guess = [pair.from, pair.to].reduce(0) { $0 + (scores[$1]?.support ?? 0) }.share(
      of: scorecard.exampleCount)
    guard merged - scorecard.headline.estimate.value > guess - (scorecard.baseline?.accuracy ?? 0) else {
      return nil
    }
    return step(
      "merge_labels",
      """
      \(pair.from.quoted()) and \(pair.to.quoted()) were mixed up \(pair.count.grouped) times. If they can be one \
      label, accuracy becomes \(merged.asPercentage): run \(retraining(with: "\(setting: "labelMap", pair.from + "=" + pair.to)")).
      """)
  }

  /// A label that is found far less often than a much commoner one is being crowded out.
  private var weighting: DataWarning? {
    let judged = scorecard.confusion.scores.filter { $0.support >= Self.rareCount }
    guard scorecard.subject == .label, !hasClassWeights, scorecard[.meanAbsoluteError] == nil,
      let common = judged.max(by: { $0.support < $1.support }),
      let rare = judged.filter({ 3 * $0.support <= 2 * common.support && $0.precision >= $0.recall })
        .min(by: { $0.recall < $1.recall }),
      rare.recall < 0.6, common.recall - rare.recall >= 0.3,
      3 * scorecard.confusion[actual: rare.label, predicted: common.label] >= rare.support - rare.correctCount
    else { return nil }
    return step(
      "class_weights",
      """
      \(rare.label.quoted()) is found \(rare.recall.asPercentage) of the time, and \(common.label.quoted()) \
      \(common.recall.asPercentage). To even that out, run \(retraining(with: "\(setting: "classWeights", "balanced")")).
      """)
  }

  private var moreExamples: DataWarning? {
    if let learningCurve, learningCurve.lastGain.interval?.upperBound ?? 1 < 0.01 { return nil }
    let rare = trainingCounts == nil ? [] : rareCounts.map(\.label)
    let wanted = (weakScores.map(\.label) + rare).reduce(into: [String]()) {
      if !$0.contains($1) { $0.append($1) }
    }
    let gain = learningCurve.map {
      "the last doubling of the data gave \($0.lastGain.value.asPoints) points."
    }
    guard !wanted.isEmpty || learningCurve?.lastGain.interval?.lowerBound ?? 0 > 0 else { return nil }
    let which = wanted.isEmpty ? "" : " of \(wanted.map { $0.quoted() }.listed(limit: 3))"
    let forecast: Message =
      "to see how much that would gain, run \(retraining(with: "\(setting: "drawsLearningCurve")"))."
    guard file?.training.exampleCount ?? 0 >= 20 else {
      return step("more_examples", "label more examples\(which).")
    }
    return step("more_examples", "label more examples\(which); \(gain.map(Message.init(text:)) ?? forecast)")
  }

  /// A pretrained encoder knows words that the training data lacks, which counts most where there is little.
  private var transfer: DataWarning? {
    guard let file, !file.root.kinds.contains("encoder"), file.training.algorithm != "markov" else {
      return nil
    }
    let score = scorecard.exampleCount > 0 ? scorecard.headline.estimate.value : 0
    let counts = trainingCounts?.values.sorted() ?? []
    let reason: String
    if let typical = counts.dropFirst(counts.count / 2).first, typical <= 50, score < 0.98 {
      reason = "with about \(typical.counted("example")) a label"
    } else if let unseen = scorecard[.unseenSpanF1]?.value, unseen < 0.8 {
      reason = "with F1 at \(unseen.asPercentage) on new spans"
    } else if scorecard.exampleCount > 0, score < 0.85, file.training.exampleCount <= 20_000 {
      reason = "at \(score.asPercentage) from \(file.training.exampleCount.counted("example"))"
    } else {
      return nil
    }
    return step(
      "transfer",
      "\(reason), a pretrained encoder often does better: run \(retraining(with: "\(setting: "algorithm", "transfer")"))."
    )
  }

  /// The threshold that halves the mistakes among the answers given, if it still answers a third of the texts.
  private var threshold: DataWarning? {
    let points = scorecard.calibration.operatingPoints
    guard scorecard.subject == .label, scorecard.threshold == nil, let all = points.first?.precision.value,
      all < 0.95,
      let point = points.first(where: {
        Int(($0.threshold * 1000).rounded()) % 10 == 0 && 2 * (1 - $0.precision.value) <= 1 - all
      }),
      point.coverage >= 1 / 3, point.answerCount >= 50
    else { return nil }
    return step(
      "threshold",
      """
      if the model may decline to answer, \(point.precision.value.asPercentage) are right of the \
      \(point.coverage.asPercentage) that it is surest of: run \(setting: "edit") with \
      \(setting: "threshold", point.threshold.fixed(2)).
      """)
  }
}
