/// Turns a text's scores into probabilities. `CoreMLLayers` writes the same formulas as layers.
package enum ScoreCalibration: Codable, Sendable, Equatable {
  /// One label a text: p = softmax(s · scores), where s = sharpness · exp(growth · tanh(max(0, highest score))).
  ///
  /// `growth` is mostly negative: a wide margin earns less certainty than its width suggests. The order of the
  /// labels is that of their scores.
  case softmax(sharpness: Float, growth: Float)
  /// Several labels a text: each has p = sigmoid(slope · score + intercept), and is given from its own threshold up.
  case independent(slope: Float, intercept: Float, thresholds: [Float])

  package var thresholds: [Float]? {
    if case .independent(_, _, let thresholds) = self { thresholds } else { nil }
  }

  /// What `growth` multiplies.
  package static func height(of scores: UnsafeBufferPointer<Float>) -> Float {
    tanhf(scores.reduce(0) { $1 > $0 ? $1 : $0 })
  }

  package func apply(to scores: UnsafeMutableBufferPointer<Float>) {
    switch self {
    case .softmax(let sharpness, let growth):
      let height = growth == 0 ? 0 : Self.height(of: UnsafeBufferPointer(scores))
      Glossa.softmax(scores, temperature: 1 / (sharpness * expf(growth * height)))
    case .independent(let slope, let intercept, _):
      for index in scores.indices { scores[index] = sigmoid(slope * scores[index] + intercept) }
    }
  }
}
