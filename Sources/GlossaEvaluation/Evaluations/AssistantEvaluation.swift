import Glossa
import GlossaCorpora

/// How well an assistant's intents and slots agree with the true ones, apart and together.
///
/// Its accuracy is that of the intents, its span F1 that of the slots, and its headline ``Metric/exactMatch``.
public struct AssistantEvaluation: Evaluation, UncertainEvaluation {
  var intents: ClassifierEvaluation
  var slots: TaggerEvaluation
  private var matches = MicroAverage()
  private var examples = ExampleSample()
  var uncertainty = Uncertainty()

  /// Starts from what the two parts have counted. ``pair(intents:slots:)`` must be given the same examples.
  package init(intents: ClassifierEvaluation, slots: TaggerEvaluation) {
    self.intents = intents
    self.slots = slots
    // The intervals of the parts are widened as those of the whole are.
    self.intents.uncertainty = Uncertainty()
    self.slots.uncertainty = Uncertainty()
  }

  /// How many utterances were judged.
  public var exampleCount: Int { intents.exampleCount }

  /// The share of utterances whose intent is right.
  public var accuracy: Double { intents.accuracy }

  /// The share of utterances whose intent and every slot are right.
  public var exactMatch: Double { matches.recall.value }

  /// Counts utterances whose parts were counted already, and returns the two answers to each as one.
  package mutating func pair(intents: [JudgedExample], slots: [JudgedExample]) -> [JudgedExample] {
    zip(intents, slots).map { intent, slots in
      let whole = intent.adding(slots: slots)
      matches += MicroAverage(whole.cells)
      examples.add(whole, in: intent.cells)
      return whole
    }
  }

  /// Adds the utterances that `other` judged.
  public mutating func add(_ other: AssistantEvaluation) {
    intents.add(other.intents)
    slots.add(other.slots)
    matches += other.matches
    examples.add(other.examples)
    uncertainty.add(other.uncertainty)
  }

  /// All the figures, worked out from the counts on each access.
  public var scorecard: Scorecard {
    let intents = uncertainty.applied(to: intents.scorecard, scores: matches.f1)
    let slots = uncertainty.applied(to: slots.scorecard, scores: matches.f1)
    let exact = Scorecard.Figure(.exactMatch, matches.recall.estimate)
    let plain = Scorecard(
      subject: .utterance, exampleCount: exampleCount, headline: exact, figures: [exact],
      confusion: intents.confusion, calibration: intents.calibration, unknownLabels: intents.unknownLabels,
      examples: examples, baseline: intents.baseline, threshold: intents.threshold, parts: [intents, slots])
    var whole = uncertainty.applied(to: plain, scores: matches.f1)
    whole.figures += intents.figures + slots.figures.filter(\.metric.measuresSpans)
    return whole
  }
}
