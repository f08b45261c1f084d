import Glossa

// The phrases that the terminal and both kinds of report share.

extension Scorecard.Subject {
  /// What one class of answers is called.
  var noun: String {
    switch self {
    case .label, .labelSet: "label"
    case .tag: "tag"
    case .span: "span type"
    case .lemma: "lemma"
    case .utterance: "intent"
    }
  }

  /// What one example is called.
  var exampleNoun: String {
    switch self {
    case .label, .labelSet: "text"
    case .tag, .span, .lemma: "sentence"
    case .utterance: "utterance"
    }
  }

  /// What the answers that carry a probability are called.
  var answers: String {
    switch self {
    case .label: "texts"
    case .labelSet: "texts' best labels"
    case .span: "predicted spans"
    case .tag, .lemma: "tokens"
    case .utterance: "intents"
    }
  }
}

extension Metric {
  /// A value of this metric: a percentage, or a plain number for a distance and for the calibration error.
  package func formatted(_ value: Double) -> String {
    isPercentage ? value.asPercentage : value.fixed(3)
  }

  var isPercentage: Bool { self != .calibrationError && !isDistance }
}

extension Estimate {
  /// "91.1–91.8%", or nothing where no interval is known.
  package var intervalText: String {
    interval.map { "\(($0.lowerBound * 100).fixed(1))–\($0.upperBound.asPercentage)" } ?? ""
  }

  /// A difference of rates: "+1.2 points (95% interval +0.4 to +2.0)".
  var pointsText: String {
    "\(value.asPoints) points"
      + (interval.map { " (95% interval \($0.lowerBound.asPoints) to \($0.upperBound.asPoints))" } ?? "")
  }
}

extension Double {
  /// A difference of rates in percentage points: "+1.2".
  var asPoints: String { (100 * self).signed(1) }

  func signed(_ places: Int) -> String {
    (self > 0 && fixed(places) != 0.0.fixed(places) ? "+" : "") + fixed(places)
  }
}

extension Scorecard.Figure: CustomStringConvertible {
  /// The interval in the metric's own units, or nothing where none is known.
  var intervalText: String {
    guard !metric.isPercentage, let interval = estimate.interval else { return estimate.intervalText }
    return "\(metric.formatted(interval.lowerBound))–\(metric.formatted(interval.upperBound))"
  }

  /// "accuracy 91.5%".
  package var brief: String { "\(metric.phrase) \(metric.formatted(estimate.value))" }

  /// The figure in words: "accuracy 91.5% (95% interval 91.1–91.8%)".
  public var description: String {
    brief + (estimate.interval == nil ? "" : " (95% interval \(intervalText))")
  }
}

extension Scorecard {
  /// "1,200 texts", or "300 sentences, 4,100 tokens".
  package var size: String {
    exampleCount.counted(subject.exampleNoun) + (tokens.map { ", " + $0.count.counted("token") } ?? "")
  }

  /// The metric's title, with what it is counted over where that could be mistaken.
  package func title(of metric: Metric) -> String {
    switch metric {
    case .accuracy where tokens != nil, .errorRate where tokens != nil: "Token " + metric.phrase
    case .accuracy where subject == .labelSet: "Exact-match accuracy"
    case .accuracy where subject == .utterance: "Intent accuracy"
    case .macroF1 where subject == .utterance: "Intent macro F1"
    case .spanF1 where subject == .utterance: "Slot F1"
    default: metric.title
    }
  }

  /// What a reader needs to know to read the figures rightly, a sentence each.
  var notes: [String] { [baselineNote, scoringNote, thresholdNote].compactMap { $0 } }

  /// A warning, as a clause, about true labels that the model cannot give.
  package var unknownLabelWarning: String? {
    let clauses = [unknownLabelWarning(noun: subject.noun), slots?.unknownLabelWarning(noun: "slot")]
      .compactMap { $0 }
    return clauses.isEmpty ? nil : clauses.joined(separator: "; ")
  }

  private func unknownLabelWarning(noun: String) -> String? {
    guard !unknownLabels.isEmpty else { return nil }
    let unknown = Set(unknownLabels)
    let cases = confusion.scores.filter { unknown.contains($0.label) }.reduce(0) { $0 + $1.support }
    let names = unknownLabels.map { $0.quoted() }.listed()
    return "the model never saw the \(noun)\(unknown.count == 1 ? "" : "s") \(names), "
      + "so \(cases.counted("case counts as an error", plural: "cases count as errors"))"
  }

  /// What it takes to reach `precision`, as a sentence.
  func advice(forPrecision precision: Double) -> String {
    guard let point = calibration.operatingPoint(forPrecision: precision) else {
      let best = calibration.operatingPoints.max { $0.precision.value < $1.precision.value }
      return "No threshold reaches a precision of \(precision.asPercentage)."
        + (best.map { " The highest is \($0.precision.value.asPercentage), at \($0.threshold.fixed(3))." }
          ?? "")
    }
    guard point.threshold > 0 else {
      return
        "A precision of \(precision.asPercentage) needs no threshold: "
        + "\(point.precision.value.asPercentage) of all the \(subject.answers) are right."
    }
    return "A threshold of \(point.threshold.fixed(3)) reaches a precision of \(precision.asPercentage): "
      + "it keeps \(point.coverage.asPercentage) of the \(subject.answers), and "
      + "\(point.precision.value.asPercentage) of those are right "
      + "(95% interval \(point.precision.intervalText))."
  }

  private var baselineNote: String? {
    baseline.map { baseline in
      let answer = baseline.label.map { "Majority baseline: always answering \($0.quoted())" }
      return "\(answer ?? "Baseline: leaving each word as it is") gives "
        + "\(tokens == nil ? "an" : "a token") accuracy of \(baseline.accuracy.asPercentage)."
    }
  }

  private var scoringNote: String? {
    if subject == .utterance {
      return "An exact match has the right intent, and every slot with its name and both its ends."
    }
    guard subject == .span else { return nil }
    return
      "A span is right only if its type and both its ends are (conlleval scoring, seqeval's default mode)."
  }

  private var thresholdNote: String? {
    guard let threshold, let coverage = self[.coverage], let right = self[.answeredAccuracy] else {
      return nil
    }
    return
      "At a threshold of \(threshold.fixed(3)) the model answers \(coverage.value.asPercentage) "
      + "of the texts, and \(right.value.asPercentage) of those are right. "
      + "The other figures ignore the threshold."
  }
}

extension String {
  /// This text with a capital first letter.
  var asSentenceStart: String { prefix(1).uppercased() + dropFirst() }
}
