import Glossa

/// A figure that an evaluation can give, known by its key in JSON.
public struct Metric: Sendable, Hashable {
  /// The name without a label, such as `macro_f1`.
  let key: String
  /// The name in words, such as "Macro F1".
  let title: String
  /// The label of a metric of one label.
  let label: String?

  private init(_ key: String, _ title: String, label: String? = nil) {
    self.key = key
    self.title = title
    self.label = label
  }

  /// The share of texts whose labels are all right, or of tokens whose tag is right.
  public static let accuracy = Metric("accuracy", "Accuracy")
  /// One minus the accuracy.
  public static let errorRate = Metric("error_rate", "Error rate")
  /// The mean of the labels' F1 scores.
  public static let macroF1 = Metric("macro_f1", "Macro F1")
  /// F1 over all the labels of all the texts, where a text may have several.
  public static let microF1 = Metric("micro_f1", "Micro F1")
  /// The share of texts whose most probable label is among their true labels.
  public static let precisionAt1 = Metric("precision_at_1", "Precision at 1")
  /// F1 over spans, where a span is right only if its label and both its ends are.
  public static let spanF1 = Metric("span_f1", "Span F1")
  /// The share of utterances whose intent and every slot are right.
  public static let exactMatch = Metric("exact_match", "Exact match")
  /// See ``Calibration/expectedError``.
  public static let calibrationError = Metric("expected_calibration_error", "Calibration error")
  /// F1 over the spans whose words no span of the training data had.
  public static let unseenSpanF1 = Metric("unseen_span_f1", "Unseen-span F1")
  /// For ordered labels, the mean distance between a prediction's ``Glossa/Prediction/score`` and the truth.
  public static let meanAbsoluteError = Metric("mean_absolute_error", "Mean absolute error")

  static let labelAbsoluteError = Metric("label_mean_absolute_error", "Mean absolute error of the label")
  static let seenSpanF1 = Metric("seen_span_f1", "Seen-span F1")
  static let seenSpanRecall = Metric("seen_span_recall", "Seen-span recall")
  static let unseenSpanRecall = Metric("unseen_span_recall", "Unseen-span recall")
  static let macroPrecision = Metric("macro_precision", "Macro precision")
  static let macroRecall = Metric("macro_recall", "Macro recall")
  static let weightedPrecision = Metric("weighted_precision", "Weighted precision")
  static let weightedRecall = Metric("weighted_recall", "Weighted recall")
  static let weightedF1 = Metric("weighted_f1", "Weighted F1")
  static let microPrecision = Metric("micro_precision", "Micro precision")
  static let microRecall = Metric("micro_recall", "Micro recall")
  static let spanPrecision = Metric("span_precision", "Span precision")
  static let spanRecall = Metric("span_recall", "Span recall")
  static let sentenceAccuracy = Metric("sentence_accuracy", "Sentence accuracy")
  static let unseenWordAccuracy = Metric("unseen_word_accuracy", "Unseen-word accuracy")
  static let caselessAccuracy = Metric("caseless_accuracy", "Caseless accuracy")
  static let coverage = Metric("coverage", "Coverage")
  static let answeredAccuracy = Metric("answered_accuracy", "Accuracy when answering")

  /// The label that stands for whichever label scores lowest.
  static let weakestLabel = "*"

  private static let overall: [Metric] = [
    .accuracy, .errorRate, .macroPrecision, .macroRecall, .macroF1, .weightedPrecision, .weightedRecall,
    .weightedF1, .microPrecision, .microRecall, .microF1, .precisionAt1, .spanPrecision, .spanRecall,
    .spanF1, .sentenceAccuracy, .unseenWordAccuracy, .caselessAccuracy, .calibrationError, .coverage,
    .answeredAccuracy, .seenSpanF1, .seenSpanRecall, .unseenSpanF1, .unseenSpanRecall, .meanAbsoluteError,
    .labelAbsoluteError, .exactMatch,
  ]

  private static let ofOneLabel = ["precision": "Precision", "recall": "Recall", "f1": "F1"]

  /// Finds a metric by name: a key such as `macro_f1`, or `precision:LABEL`, `recall:LABEL` or `f1:LABEL`.
  ///
  /// The label `*` stands for whichever label scores lowest.
  public init(named name: String) throws {
    let parts = name.split(separator: ":", maxSplits: 1, omittingEmptySubsequences: false)
    let key = String(parts[0].lowercased().map { $0 == "-" ? "_" : $0 })
    if parts.count == 1, let metric = Self.overall.first(where: { $0.key == key }) {
      self = metric
    } else if parts.count == 2, !parts[1].isEmpty, let title = Self.ofOneLabel[key] {
      self.init(key, title, label: String(parts[1]))
    } else {
      throw GlossaError(
        "there is no metric named \(name.quoted())", remedy: Self.advice(for: key), kind: .option)
    }
  }

  /// The name that ``init(named:)`` takes.
  public var name: String { key + (label.map { ":" + $0 } ?? "") }

  /// Whether a lower value is the better one.
  public var prefersLower: Bool { self == .errorRate || self == .calibrationError || isDistance }

  /// Whether this is a figure over spans.
  package var measuresSpans: Bool { key.contains("span_") }

  /// Whether this is in the labels' own units, rather than a rate from 0 to 1.
  var isDistance: Bool { self == .meanAbsoluteError || self == .labelAbsoluteError }

  /// The name in words, for the middle of a sentence.
  var phrase: String { title.prefix(1).lowercased() + title.dropFirst() }

  /// Whether `value` is no worse than `mark` by more than `tolerance`.
  func holds(_ value: Double, within tolerance: Double = 0, of mark: Double) -> Bool {
    // Rounding must not fail an error rate of 1 − 0.7 against a mark of 0.3.
    (prefersLower ? value - mark : mark - value) < tolerance + 1e-12
  }

  /// The precision and the recall of one label.
  static func rates(of label: String) -> [Metric] {
    [Metric("precision", "Precision", label: label), Metric("recall", "Recall", label: label)]
  }

  /// This metric of one label, for another label.
  func of(label: String) -> Metric { Metric(key, title, label: label) }

  /// The rate that a metric of one label reads from that label's score.
  func rate(of score: LabelScore) -> Double {
    switch key {
    case "precision": score.precision
    case "recall": score.recall
    default: score.f1
    }
  }

  private static func advice(for key: String) -> String {
    if ofOneLabel[key] != nil { return "Use macro_\(key) for the mean, or \(key):LABEL for one label." }
    let names = overall.map(\.key)
    if let nearest = names.nearest(to: key) { return "Did you mean \(nearest)?" }
    let forms = names + ofOneLabel.keys.sorted().map { $0 + ":LABEL" }
    return "Use \(forms.listed(conjunction: "or", limit: forms.count))."
  }
}
