/// Turns a text's scores into probabilities. `CoreMLLayers` writes the same formulas as layers.
package enum ScoreCalibration: Codable, Sendable, Equatable {
  /// One label a text: p = softmax(s · scores), where s = sharpness · exp(growth · tanh(max(0, highest score))).
  ///
  /// `growth` is mostly negative: a wide margin earns less certainty than its width suggests. The order of the
  /// labels is that of their scores. `sharpness` is the key under which files store the inverse temperature.
  case softmax(sharpness: Float, growth: Float)
  /// Several labels a text: each has its own probability, and is given from its own threshold up.
  case independent(curve: Curve, thresholds: [Float])

  /// p = sigmoid(slope · bent(score) + intercept). One straight line would make the top labels too sure, since
  /// the odds fall faster among the many labels that a text clearly lacks.
  package struct Curve: Codable, Sendable, Equatable {
    package var slope: Float
    package var intercept: Float
    package var knee: Float
    /// How many times steeper the line is below the knee.
    package var steepening: Float

    package init(slope: Float, intercept: Float, knee: Float, steepening: Float) {
      self.slope = slope
      self.intercept = intercept
      self.knee = knee
      self.steepening = steepening
    }

    package func bent(_ score: Float) -> Float { (score - knee) * (score < knee ? steepening : 1) }
    package func probability(of score: Float) -> Float { sigmoid(slope * bent(score) + intercept) }
  }

  package var thresholds: [Float]? {
    if case .independent(_, let thresholds) = self { thresholds } else { nil }
  }

  /// What `growth` multiplies.
  package static func height(of scores: VectorView) -> Float {
    tanhf(scores.reduce(0) { $1 > $0 ? $1 : $0 })
  }

  package func apply(to scores: VectorView) {
    switch self {
    case .softmax(let inverseTemperature, let growth):
      let height = growth == 0 ? 0 : Self.height(of: scores)
      Glossa.softmax(scores, temperature: 1 / (inverseTemperature * expf(growth * height)))
    case .independent(let curve, _):
      for index in scores.indices { scores[index] = curve.probability(of: scores[index]) }
    }
  }
}
