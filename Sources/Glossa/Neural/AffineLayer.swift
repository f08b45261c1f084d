/// y = x W + b, for a batch of rows x, however W is stored.
package protocol AffineLayer: StoredComponent, Sendable {
  var inputCount: Int { get }
  var outputCount: Int { get }
  var bias: StoredArray<Float> { get }

  func apply(to x: MatrixView, into y: MatrixView, scratch: inout ScratchBuffer, kernels: NeuralKernels)

  /// Writes W as floats, with a row for each input.
  func widenWeights(into matrix: MatrixView)
}

/// Loads a layer of either kind.
func affineLayer(from component: ModelComponent) throws -> any AffineLayer {
  guard component.kind == QuantizedLayer.kind else { return try DenseLayer(component: component) }
  return try QuantizedLayer(component: component)
}
