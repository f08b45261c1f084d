import Glossa
import GlossaCorpora

/// How well a classifier's labels agree with the true ones.
///
/// ```swift
/// var evaluation = ClassifierEvaluation()
/// evaluation.add(actual: "spam", predicted: "spam", probability: 0.9)
/// evaluation.add(actual: "ham", predicted: "spam", probability: 0.6)
/// evaluation.errorRate  // 0.5
/// ```
///
/// Accuracy and the scores by label judge the best label even where the classifier would abstain. What its
/// threshold does is measured apart, as `coverage` and `answered_accuracy`.
public struct ClassifierEvaluation: Evaluation, UncertainEvaluation, PartEvaluation {
  private let knownLabels: Set<String>?
  private let threshold: Double?
  private var isMultiLabel: Bool

  private var confusion = ConfusionMatrix()
  private var exactMatches = Ratio()
  private var bestLabelHits = Ratio()
  private var answeredHits = Ratio()
  private var micro = MicroAverage()
  private var calibration = Calibration()
  private var examples = ExampleSample()
  private var scoreErrors = MeanDistance()
  private var labelErrors = MeanDistance()
  var uncertainty = Uncertainty()
  var heldOutAnswers = HeldOutAnswers()

  /// Creates an evaluation of no examples.
  ///
  /// - Parameters:
  ///   - labels: The labels that the classifier can give, so that others in the data can be named.
  ///   - isMultiLabel: Whether it can give a text several labels. A text with several true labels turns
  ///     this on too.
  ///   - threshold: The probability below which it abstains.
  public init(labels: [String]? = nil, isMultiLabel: Bool = false, threshold: Double? = nil) {
    knownLabels = labels.map(Set.init)
    self.isMultiLabel = isMultiLabel
    self.threshold = threshold
  }

  /// How many texts were judged.
  public var exampleCount: Int { exactMatches.whole }

  /// The share of texts whose labels are all right.
  public var accuracy: Double { exactMatches.value }

  /// Counts a text with one true label, given the predicted label and its probability.
  public mutating func add(actual: String, predicted: String, probability: Double? = nil) {
    add(actual: [actual], predicted: [predicted], probability: probability)
  }

  /// Counts a text with any number of true and predicted labels.
  ///
  /// - Parameters:
  ///   - actual: The true labels.
  ///   - predicted: The labels given.
  ///   - best: The most probable label, given or not. It defaults to the first of `predicted`.
  ///   - probability: The probability of that label.
  public mutating func add(
    actual: [String], predicted: [String], best: String? = nil, probability: Double? = nil
  ) {
    count(
      ConfusionMatrix.Cell.pairing(labels: actual, with: predicted),
      isBestRight: (best ?? predicted.first).map(actual.contains) ?? false, probability: probability)
  }

  /// Counts `example` as ``add(actual:predicted:best:probability:)`` does, and may keep it for a report.
  @discardableResult
  public mutating func add(
    _ example: LabeledText, at location: RowLocation? = nil, predicted: [String], best: String? = nil,
    probability: Double? = nil
  ) -> JudgedExample {
    add(actual: example.labels, predicted: predicted, best: best, probability: probability)
    let judged = JudgedExample(
      content: .text(example.text, isMultiLabel: isMultiLabel), id: example.id, location: location,
      actual: example.labels,
      predicted: predicted, probability: probability)
    examples.add(judged, in: judged.cells)
    return judged
  }

  /// Counts a classifier's prediction for `example`.
  ///
  /// - Parameter scale: The order of the labels, if they have one. It also puts a true number in its bin.
  @discardableResult
  package mutating func add(
    _ example: LabeledText, at location: RowLocation, prediction: Prediction, on scale: LabelScale?
  ) -> JudgedExample {
    var example = example
    if let scale, let score = prediction.score, let truth = scale.value(of: example.label) {
      confusion.order = scale.labels
      scoreErrors.add(abs(score - truth))
      labelErrors.add(abs(scale.values[prediction.bestIndex] - truth))
      example.labels = example.labels.map(scale.label(for:))
    }
    return add(
      example, at: location, predicted: prediction.labelsIgnoringThreshold,
      probability: prediction.probability)
  }

  /// Adds the texts that `other` judged.
  public mutating func add(_ other: ClassifierEvaluation) {
    isMultiLabel = isMultiLabel || other.isMultiLabel
    confusion.add(other.confusion)
    exactMatches += other.exactMatches
    bestLabelHits += other.bestLabelHits
    answeredHits += other.answeredHits
    micro += other.micro
    calibration.add(other.calibration)
    examples.add(other.examples)
    scoreErrors.add(other.scoreErrors)
    labelErrors.add(other.labelErrors)
    uncertainty.add(other.uncertainty)
    heldOutAnswers.add(other.heldOutAnswers)
  }

  /// All the figures, worked out from the counts on each access.
  public var scorecard: Scorecard {
    let accuracy = Scorecard.Figure(.accuracy, exactMatches.estimate)
    let microF1 = Scorecard.Figure(.microF1, micro.f1.estimate)
    var figures = [accuracy, .init(.errorRate, accuracy.estimate.complement)] + confusion.averages
    if isMultiLabel {
      figures += [
        .init(.microPrecision, micro.precision.estimate), .init(.microRecall, micro.recall.estimate), microF1,
        .init(.precisionAt1, bestLabelHits.estimate),
      ]
    }
    if threshold != nil {
      figures += [
        .init(.coverage, Estimate(successes: answeredHits.whole, trials: exampleCount)),
        .init(.answeredAccuracy, answeredHits.estimate),
      ]
    }
    if scoreErrors.count > 0 {
      figures += [
        .init(.meanAbsoluteError, scoreErrors.estimate), .init(.labelAbsoluteError, labelErrors.estimate),
      ]
    }
    let scorecard = Scorecard(
      subject: isMultiLabel ? .labelSet : .label, exampleCount: exampleCount,
      headline: isMultiLabel ? microF1 : accuracy, figures: figures + calibration.figures,
      confusion: confusion, calibration: calibration, unknownLabels: confusion.labels(outside: knownLabels),
      examples: examples, baseline: isMultiLabel ? nil : confusion.majorityBaseline, threshold: threshold)
    return uncertainty.applied(to: scorecard, scores: micro.f1)
  }

  private mutating func count(_ cells: [ConfusionMatrix.Cell], isBestRight: Bool, probability: Double?) {
    let answers = MicroAverage(cells)
    if !answers.isOneAnswer { isMultiLabel = true }
    for cell in cells { confusion.add(cell) }
    micro += answers
    exactMatches += Ratio(cells.allSatisfy(\.isCorrect))
    bestLabelHits += Ratio(isBestRight)
    // A prediction meets its threshold in single precision.
    if Float(probability ?? 1) >= Float(threshold ?? 0) { answeredHits += Ratio(isBestRight) }
    if let probability { calibration.add(probability: probability, isCorrect: isBestRight) }
  }
}
