import Glossa

/// The figures of an evaluation, in one shape for classifiers and taggers.
public struct Scorecard: Sendable {
  /// A metric and what was measured for it.
  public struct Figure: Sendable, Equatable {
    /// What was measured.
    public let metric: Metric
    /// The result.
    public let estimate: Estimate

    init(_ metric: Metric, _ estimate: Estimate) {
      self.metric = metric
      self.estimate = estimate
    }
  }

  /// The kind of answer that is judged first.
  enum Subject: Sendable {
    case label, labelSet, tag, span, lemma, utterance

    /// What a model of this kind gives.
    var output: String {
      switch self {
      case .label: "one label a text"
      case .labelSet: "several labels a text"
      case .tag: "a tag for each word"
      case .span: "spans"
      case .lemma: "lemmas"
      case .utterance: "an intent and its slots"
      }
    }
  }

  /// What always giving the commonest answer would score.
  struct Baseline: Sendable {
    /// That answer, or `nil` for leaving each word as it is.
    let label: String?
    let accuracy: Double
  }

  let subject: Subject
  /// How many texts or sentences were judged.
  public let exampleCount: Int
  /// The figure that says most: accuracy, or micro F1 for texts with several labels, or span F1 for spans,
  /// or exact match for utterances.
  public internal(set) var headline: Figure
  /// Every figure that applies, apart from those of single labels.
  public internal(set) var figures: [Figure]
  /// The confusions between labels, between span types where tags mark spans, or else between tags.
  public let confusion: ConfusionMatrix
  /// How far the probabilities of those answers can be trusted.
  public internal(set) var calibration: Calibration
  /// The true labels, span types or tags that the model cannot give. Each of their cases is an error.
  public let unknownLabels: [String]

  let examples: ExampleSample
  let baseline: Baseline?
  /// The probability below which a classifier abstains.
  var threshold: Double?
  var tokens: TokenCounts?
  /// How many examples are worth one independent example.
  var designEffect = 1.0
  /// How many groups the examples make, if all of them were grouped.
  var groupCount: Int?

  /// For utterances: the scorecard of their intents alone, and then that of their slots.
  var parts: [Scorecard] = []

  var intents: Scorecard? { parts.first }
  var slots: Scorecard? { parts.last }

  /// What a tagger's scorecard adds.
  struct TokenCounts: Sendable {
    let scheme: TagScheme
    let count: Int
    let unseenCount: Int
    let confusion: ConfusionMatrix
    /// How many true spans the training data has too, and how many it lacks, if the model can tell.
    var spanCounts: (seen: Int, unseen: Int)?
  }

  /// Returns what was measured for `metric`.
  ///
  /// - Throws: An error that lists the alternatives, if the metric does not apply to this model and data.
  public func estimate(of metric: Metric) throws -> Estimate {
    if metric.label != nil { return Estimate(metric.rate(of: try score(for: metric))) }
    if let estimate = self[metric] { return estimate }
    let names = figures.map(\.metric.name)
    throw GlossaError(
      "\(metric.name) does not apply to this model and data",
      remedy: "Use \(names.listed(conjunction: "or", limit: names.count)).", kind: .option)
  }

  /// The figures worth a glance, the headline first.
  var keyFigures: [Figure] {
    let metrics: [Metric] =
      switch subject {
      case .label: [.accuracy, .errorRate, .macroF1, .meanAbsoluteError, .labelAbsoluteError]
      case .labelSet: [.microF1, .macroF1, .precisionAt1, .accuracy]
      case .span:
        [
          .spanF1, .spanPrecision, .spanRecall, .seenSpanF1, .unseenSpanF1, .accuracy, .errorRate,
          .unseenWordAccuracy,
        ]
      case .tag: [.accuracy, .errorRate, .unseenWordAccuracy, .sentenceAccuracy, .macroF1]
      case .lemma: [.accuracy, .errorRate, .caselessAccuracy, .unseenWordAccuracy, .sentenceAccuracy]
      case .utterance: [.exactMatch, .accuracy, .macroF1, .spanF1, .seenSpanF1, .unseenSpanF1]
      }
    return (metrics + [.calibrationError]).compactMap { metric in self[metric].map { Figure(metric, $0) } }
  }

  subscript(metric: Metric) -> Estimate? { figures.first { $0.metric == metric }?.estimate }

  /// The score that a metric of one label reads.
  func score(for metric: Metric) throws -> LabelScore {
    let (label, scores) = (metric.label ?? "", confusion.scores)
    let others = (tokens?.confusion ?? slots?.confusion)?.scores ?? []
    if let score = (scores + others).first(where: { $0.label == label }) {
      return score
    }
    let weakest = scores.filter { $0.support > 0 }.min { metric.rate(of: $0) < metric.rate(of: $1) }
    if label == Metric.weakestLabel, let weakest { return weakest }
    let labels = scores.map(\.label)
    throw GlossaError(
      "\(metric.name) cannot be measured, because \(label.quoted()) is neither in the data nor predicted",
      remedy: labels.nearest(to: label).map { "Did you mean \($0.quoted())?" }
        ?? "Use \(labels.map { $0.quoted() }.listed(conjunction: "or")).")
  }
}

extension ConfusionMatrix {
  /// The macro and weighted averages of the labels' scores.
  var averages: [Scorecard.Figure] {
    let scores = scores
    return [
      .init(.macroPrecision, Estimate(scores.macroAverage(\.precision))),
      .init(.macroRecall, Estimate(scores.macroAverage(\.recall))),
      .init(.macroF1, macroF1),
      .init(.weightedPrecision, Estimate(scores.weightedAverage(\.precision))),
      .init(.weightedRecall, Estimate(scores.weightedAverage(\.recall))),
      .init(.weightedF1, Estimate(scores.weightedAverage(\.f1))),
    ]
  }

  /// The accuracy of always answering the commonest true label, if each case has one label.
  var majorityBaseline: Scorecard.Baseline? {
    let scores = scores
    let total = scores.reduce(0) { $0 + $1.support }
    return scores.max { $0.support < $1.support }
      .map { Scorecard.Baseline(label: $0.label, accuracy: $0.support.share(of: total)) }
  }

  /// The true labels that are not among `known`.
  func labels(outside known: Set<String>?) -> [String] {
    guard let known else { return [] }
    return scores.filter { $0.support > 0 && !known.contains($0.label) }.map(\.label)
  }
}

extension Calibration {
  /// The expected calibration error, if any answer came with a probability.
  var figures: [Scorecard.Figure] {
    answerCount > 0 ? [.init(.calibrationError, Estimate(expectedError))] : []
  }
}
