/// Scales each row to zero mean and unit variance, then by a learned gain and bias (Ba et al., 2016).
package struct LayerNormalization: Sendable {
  package let gain: StoredArray<Float>
  package let bias: StoredArray<Float>
  package let epsilon: Float

  package init(gain: [Float], bias: [Float], epsilon: Float) {
    self.gain = StoredArray(gain)
    self.bias = StoredArray(bias)
    self.epsilon = epsilon
  }

  var width: Int { gain.count }

  /// x = normalized(x + addend).
  func apply(to x: MatrixView, adding addend: MatrixView, kernels: NeuralKernels) {
    kernels.normalize(x, adding: addend, scale: gain.vector, bias: bias.vector, epsilon: epsilon)
  }
}

extension LayerNormalization: StoredComponent {
  private struct Settings: Codable { var epsilon: Float }

  package init(component: ModelComponent) throws {
    epsilon = (try component.settings(ofKind: "layer_normalization") as Settings).epsilon
    gain = try component.section("gain")
    bias = try component.section("bias", count: gain.count)
  }

  package var component: ModelComponent {
    ModelComponent(
      kind: "layer_normalization", settings: Settings(epsilon: epsilon),
      sections: ["gain": gain.bytes, "bias": bias.bytes])
  }
}
