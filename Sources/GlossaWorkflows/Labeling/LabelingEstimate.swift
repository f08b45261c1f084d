/// How good a session's model is, and whether more labels still make it better.
///
/// Only rows that were drawn at random are judged, since chosen ones are harder than the rest. They are cut into
/// folds, and each fold is judged by a model that learned from every other answer.
public struct LabelingEstimate: Sendable {
  /// The share of texts whose best label is right or, for a tagger, whose spans are all right.
  public let accuracy: Estimate
  /// How many rows were judged.
  public let sampleCount: Int
  /// How much higher the accuracy is than with the first half of the answers, once enough rows can tell.
  public let gain: Double?
  /// Whether that gain is under three points by more than its standard error, so that more labels add little.
  public let hasLeveledOff: Bool

  static let leastSampleCount = 10
  private static let leastSampleCountForGain = 50
  private static let foldCount = 5
  private static let smallGain = 0.03

  /// Whether each judged row was right with all the answers, and with their first half.
  init(isRight: [Bool], wasRight: [Bool]?) {
    sampleCount = isRight.count
    accuracy = Estimate(successes: isRight.count { $0 }, trials: sampleCount)
    guard let wasRight else {
      gain = nil
      hasLeveledOff = false
      return
    }
    let count = Double(sampleCount)
    let gained = Double(zip(isRight, wasRight).count { $0 && !$1 })
    let lost = Double(zip(isRight, wasRight).count { !$0 && $1 })
    let difference = (gained - lost) / count
    let variance = ((gained + lost) / count - difference * difference) / count
    gain = difference
    hasLeveledOff = difference + max(0, variance).squareRoot() < Self.smallGain
  }

  /// Fails if too few of the `answers`, which are oldest first, are in the random `sample`.
  init?(of type: any Suggester.Type, answers: [AnsweredRow], sample: Set<Int>, material: LearningMaterial)
    throws
  {
    let judged = answers.filter { sample.contains($0.row) }
    guard judged.count >= Self.leastSampleCount else { return nil }
    func verdicts(learningFrom known: ArraySlice<AnsweredRow>) throws -> [Bool] {
      try (0..<Self.foldCount).flatMap { fold in
        try material.monitor.checkCancellation()
        let heldOut = stride(from: fold, to: judged.count, by: Self.foldCount).map { judged[$0] }
        let rows = Set(heldOut.map(\.row))
        let model = try type.init(answers: known.filter { !rows.contains($0.row) }, material: material)
        return zip(try model.suggestions(for: heldOut.map(\.row)), heldOut).map {
          $0.agrees(with: $1.annotation)
        }
      }
    }
    let showsGain = judged.count >= Self.leastSampleCountForGain
    self.init(
      isRight: try verdicts(learningFrom: answers[...]),
      wasRight: showsGain ? try verdicts(learningFrom: answers.prefix(answers.count / 2)) : nil)
  }

  var json: JSONValue {
    let interval = accuracy.interval ?? 0...1
    return [
      "accuracy": JSONValue(accuracy.value),
      "interval": [JSONValue(interval.lowerBound), JSONValue(interval.upperBound)],
      "sample_count": JSONValue(sampleCount), "gain": JSONValue(gain),
      "has_leveled_off": JSONValue(hasLeveledOff),
    ]
  }
}
