/// Turns a text's scores into probabilities.
package enum ScoreCalibration: Codable, Sendable, Equatable {
  /// One label a text: p = softmax(s · scores), where s = sharpness · exp(growth · tanh(highest score)).
  ///
  /// With `growth` above zero, a text that no label claims gets flatter probabilities. The order of the
  /// labels is that of their scores.
  case softmax(sharpness: Float, growth: Float)
  /// Several labels a text: each has p = sigmoid(slope · score + intercept), and is given from its own threshold up.
  case independent(slope: Float, intercept: Float, thresholds: [Float])

  package var thresholds: [Float]? {
    if case .independent(_, _, let thresholds) = self { thresholds } else { nil }
  }

  package func apply(to scores: UnsafeMutableBufferPointer<Float>) {
    switch self {
    case .softmax(let sharpness, let growth):
      let highest = growth == 0 ? 0 : scores.max() ?? 0
      Glossa.softmax(scores, temperature: 1 / (sharpness * expf(growth * tanhf(highest))))
    case .independent(let slope, let intercept, _):
      for index in scores.indices { scores[index] = sigmoid(slope * scores[index] + intercept) }
    }
  }
}
