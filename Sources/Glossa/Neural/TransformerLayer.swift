/// One layer of a BERT encoder: self-attention, then a feed-forward network, each added to its input and
/// normalized (Vaswani et al., 2017; Devlin et al., 2019).
package struct TransformerLayer: Sendable {
  /// Gives each token's query, key and value, side by side.
  package let projection: any AffineLayer
  package let attentionOutput: any AffineLayer
  package let attentionNormalization: LayerNormalization
  package let feedForwardUp: any AffineLayer
  package let feedForwardDown: any AffineLayer
  package let outputNormalization: LayerNormalization

  package init(
    projection: any AffineLayer, attentionOutput: any AffineLayer, attentionNormalization: LayerNormalization,
    feedForwardUp: any AffineLayer, feedForwardDown: any AffineLayer, outputNormalization: LayerNormalization
  ) {
    self.projection = projection
    self.attentionOutput = attentionOutput
    self.attentionNormalization = attentionNormalization
    self.feedForwardUp = feedForwardUp
    self.feedForwardDown = feedForwardDown
    self.outputNormalization = outputNormalization
  }

  /// This layer with weights of 8 bits.
  package func quantized() -> TransformerLayer {
    TransformerLayer(
      projection: QuantizedLayer(projection), attentionOutput: QuantizedLayer(attentionOutput),
      attentionNormalization: attentionNormalization, feedForwardUp: QuantizedLayer(feedForwardUp),
      feedForwardDown: QuantizedLayer(feedForwardDown), outputNormalization: outputNormalization)
  }

  /// Whether every part takes what the one before it gives, for states of this width.
  ///
  /// Sizes are bounded too, since a small file could declare sparse weights that no memory holds widened.
  func fits(width: Int) -> Bool {
    let sizes = [
      projection.inputCount, attentionOutput.inputCount, attentionOutput.outputCount,
      attentionNormalization.width, feedForwardUp.inputCount, feedForwardDown.outputCount,
      outputNormalization.width,
    ]
    return sizes.allSatisfy { $0 == width } && projection.outputCount == 3 * width
      && feedForwardUp.outputCount == feedForwardDown.inputCount && width <= 4096
      && feedForwardDown.inputCount <= 16_384
  }
}

extension TransformerLayer: StoredComponent {
  package init(component: ModelComponent) throws {
    try component.expect(kind: "transformer_layer")
    projection = try affineLayer(from: component.child(named: "projection"))
    attentionOutput = try affineLayer(from: component.child(named: "attention_output"))
    attentionNormalization = try component.child("attention_normalization")
    feedForwardUp = try affineLayer(from: component.child(named: "expansion"))
    feedForwardDown = try affineLayer(from: component.child(named: "contraction"))
    outputNormalization = try component.child("output_normalization")
  }

  package var component: ModelComponent {
    ModelComponent(
      kind: "transformer_layer",
      children: [
        "projection": projection.component, "attention_output": attentionOutput.component,
        "attention_normalization": attentionNormalization.component, "expansion": feedForwardUp.component,
        "contraction": feedForwardDown.component, "output_normalization": outputNormalization.component,
      ])
  }
}
