import Glossa

/// What a model answered on reference texts.
package struct AnswerProfile: Codable, Sendable, Equatable {
  /// The labels, tags or span types that were given, and how often each was.
  package var labels: [String]
  package var counts: [Int]
  /// How many texts or sentences were answered.
  package var exampleCount: Int
  /// How often a text's best label or a token's tag was right, if that is known.
  package var accuracy: Double?
  /// The mean probability of those answers, if that is known.
  package var confidence: Double?

  package init(counts: [String: Int], exampleCount: Int, accuracy: Double?, confidence: Double?) {
    labels = counts.keys.sorted()
    self.counts = labels.map { counts[$0] ?? 0 }
    self.exampleCount = exampleCount
    self.accuracy = accuracy
    self.confidence = confidence
  }

  /// - Parameter isAgainstTruth: Whether the answers were judged by true labels, rather than by a teacher's.
  package init(_ scorecard: Scorecard, isAgainstTruth: Bool = true) {
    let counts = scorecard.confusion.scores.map { ($0.label, $0.predictedCount) }
    let calibration = scorecard.calibration
    let sum = calibration.bins.reduce(0) { $0 + $1.meanProbability * Double($1.count) }
    // A tagger of spans is calibrated by its spans, and not by its tokens.
    let hasConfidence = scorecard.subject != .span && calibration.answerCount > 0
    self.init(
      counts: Dictionary(counts, uniquingKeysWith: +), exampleCount: scorecard.exampleCount,
      accuracy: isAgainstTruth ? (scorecard[.precisionAt1] ?? scorecard[.accuracy])?.value : nil,
      confidence: hasConfidence ? sum / Double(calibration.answerCount) : nil)
  }

  /// Whether it can be used, having come from any file.
  var isValid: Bool {
    let limit = 100_000_000
    return labels.count == counts.count && (1...limit).contains(exampleCount)
      && counts.allSatisfy { $0 >= 0 } && counts.reduce(0.0) { $0 + Double($1) } <= Double(limit)
      && [accuracy, confidence].allSatisfy { (0...1).contains($0 ?? 0) }
  }
}
