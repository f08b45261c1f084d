import Glossa
import GlossaCorpora

/// A verdict in plain words: whether a model beats guessing, how sure that is, which labels not to rely on, and
/// what would most likely help. It says nothing that the scorecard or the model's record does not show.
struct Assessment {
  /// A label with fewer examples than this is too rare to rely on.
  static let rareCount = 10

  let scorecard: Scorecard
  /// The model, if it is at hand.
  let file: ModelFile?
  let learningCurve: LearningCurve?

  /// The lines, each with its kind. If the model is no better than guessing, that comes first.
  var lines: [DataWarning] {
    if let intents = scorecard.intents, let slots = scorecard.slots {
      return lines(intents: part(intents), slots: part(slots))
    }
    guard scorecard.exampleCount > 0 else { return [rareLabels].compactMap { $0 } + advice }
    let findings = [comparison, certainty, unseenSpans, weakLabels, rareLabels]
    return findings.compactMap { $0 } + advice
  }

  private func part(_ scorecard: Scorecard) -> Assessment {
    Assessment(scorecard: scorecard, file: file, learningCurve: learningCurve)
  }

  /// An assistant's lines: how sure the whole is, and what is found of each part.
  private func lines(intents: Assessment, slots: Assessment) -> [DataWarning] {
    // Data that marks no slots tells only of the intents.
    guard slots.scorecard.confusion.scores.contains(where: { $0.support > 0 }) else { return intents.lines }
    func named(_ part: String, _ findings: [DataWarning?]) -> [DataWarning] {
      findings.compactMap { $0 }.map {
        DataWarning(kind: $0.kind, wording: "\(part): \($0.wording)", count: $0.count)
      }
    }
    var kinds: Set<String> = []
    let advice = (intents.advice + slots.advice).filter { kinds.insert($0.kind).inserted }
    var lines = named("Intents", [intents.comparison, intents.weakLabels, intents.rareLabels])
    lines += named("Slots", [slots.unseenSpans, slots.weakLabels, slots.rareLabels])
    lines += [certainty].compactMap { $0 }
    return lines + advice.prefix(3)
  }

  var noun: String { scorecard.subject.noun }

  /// How many training examples each label had. A tagger's record counts tags, so its spans are not known.
  var trainingCounts: [String: Int]? {
    guard let file, scorecard.tokens == nil, file.training.exampleCount > 0,
      file.training.labelCounts.count == file.labels.count
    else {
      return nil
    }
    return Dictionary(zip(file.labels, file.training.labelCounts), uniquingKeysWith: +)
  }

  /// The labels that are wrong as often as right, or far below the others, the weakest first.
  var weakScores: [LabelScore] {
    guard scorecard.subject != .lemma else { return [] }
    let judged = scorecard.confusion.scores.filter { $0.support >= 5 }
    let limit = max(0.5, judged.macroAverage(\.f1) - 0.25)
    return judged.filter { $0.f1 < limit }.weakestFirst
  }

  /// The labels with too few examples, the rarest first.
  var rareCounts: [(label: String, count: Int)] {
    guard scorecard.subject != .lemma else { return [] }
    let supports = scorecard.confusion.scoresByLabel.mapValues(\.support).filter { $0.value > 0 }
    return (trainingCounts ?? supports).filter { $0.value < Self.rareCount }
      .sorted { ($0.value, $0.key) < ($1.value, $1.key) }.map { ($0.key, $0.value) }
  }

  var hasClassWeights: Bool {
    let options = file?.training.options
    return (options?["intents"] ?? options)?["class_weights"] ?? .null != .null
  }

  var isNoBetterThanGuessing: Bool { comparison.kind == "no_better_than_baseline" }

  private var comparison: DataWarning {
    let lead = BaselineLead(scorecard, countsLabelsAlike: hasClassWeights)
    let score = "\(lead.metric.phrase) \(lead.value.asPercentage)"
    let figures = "\(score), against \(lead.baseline.asPercentage) for \(lead.guess)"
    if scorecard.subject == .label, scorecard.confusion.scores.count(where: { $0.support > 0 }) == 1 {
      return DataWarning(
        kind: "one_label",
        wording: "The data has only one label, so \(score) cannot be held against guessing.")
    }
    if lead.isClear {
      let points = (100 * (lead.value - lead.baseline)).fixed(1)
      return DataWarning(
        kind: "better_than_baseline", wording: "Better than guessing by \(points) points: \(figures).")
    }
    // A wide lead on a handful of examples is a lack of evidence, and not a sign of a useless model.
    if 2 * (lead.value - lead.baseline) > 1 - lead.baseline {
      return DataWarning(
        kind: "too_few_examples",
        wording: "Ahead of guessing, but on too few \(scorecard.subject.exampleNoun)s to be sure: \(figures)."
      )
    }
    let doubt = lead.value > lead.baseline ? ", which chance alone could give" : ""
    return DataWarning(
      kind: "no_better_than_baseline", wording: "No better than guessing: \(figures)\(doubt).")
  }

  private var certainty: DataWarning? {
    guard let interval = scorecard.headline.estimate.interval else { return nil }
    let noun = scorecard.subject.exampleNoun
    var evidence = scorecard.exampleCount.counted(noun)
    if let groups = scorecard.groupCount, scorecard.designEffect >= 1.1 {
      evidence += " in \(groups.counted("group"))"
    }
    let range = "\(interval.lowerBound.asPercentage) and \(interval.upperBound.asPercentage)"
    let error =
      scorecard[.meanAbsoluteError].map { " The score is off by \($0.value.fixed(2)) on average." } ?? ""
    let remark = interval.upperBound - interval.lowerBound > 0.1 ? " More of them would narrow that." : ""
    return DataWarning(
      kind: "certainty",
      wording: """
        On more \(noun)s like these, expect \(scorecard.headline.metric.phrase) between \(range) \
        (95% sure, from \(evidence)).\(remark)\(error)
        """)
  }

  private var unseenSpans: DataWarning? {
    guard let unseen = scorecard[.unseenSpanF1]?.value, let seen = scorecard[.seenSpanF1]?.value,
      let counts = scorecard.tokens?.spanCounts, seen - unseen >= 0.03
    else { return nil }
    let share = counts.unseen.share(of: counts.seen + counts.unseen).asPercentage
    return DataWarning(
      kind: "unseen_spans",
      wording: """
        Span F1 is \(seen.asPercentage) on spans that the training data has, and \(unseen.asPercentage) on new \
        ones. Here \(share) are new; in text from another time or source most are, so expect the second figure or less.
        """)
  }

  private var weakLabels: DataWarning? {
    guard !weakScores.isEmpty, !isNoBetterThanGuessing else { return nil }
    let names = weakScores.map { "\($0.label.quoted()) (F1 \($0.f1.asPercentage))" }.listed(limit: 5)
    return DataWarning(
      kind: "weak_labels", wording: "Too weak to rely on: \(names).", count: weakScores.count)
  }

  private var rareLabels: DataWarning? {
    let rare = rareCounts
    guard !rare.isEmpty else { return nil }
    let names = rare.map { "\($0.label.quoted()) (\($0.count))" }.listed(limit: 5)
    let cases = trainingCounts == nil ? "cases to measure" : "examples to learn from"
    return DataWarning(
      kind: "rare_labels", wording: "Too rare to rely on, with under \(Self.rareCount) \(cases): \(names).",
      count: rare.count)
  }
}
