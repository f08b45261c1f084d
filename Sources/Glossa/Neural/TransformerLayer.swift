/// One layer of a BERT encoder: self-attention, then a feed-forward network, each added to its input and
/// normalized (Vaswani et al., 2017; Devlin et al., 2019).
package struct TransformerLayer: Sendable {
  /// Gives each token's query, key and value, side by side.
  package let projection: DenseLayer
  package let attentionOutput: DenseLayer
  package let attentionNormalization: LayerNormalization
  package let feedForwardUp: DenseLayer
  package let feedForwardDown: DenseLayer
  package let outputNormalization: LayerNormalization

  package init(
    projection: DenseLayer, attentionOutput: DenseLayer, attentionNormalization: LayerNormalization,
    feedForwardUp: DenseLayer, feedForwardDown: DenseLayer, outputNormalization: LayerNormalization
  ) {
    self.projection = projection
    self.attentionOutput = attentionOutput
    self.attentionNormalization = attentionNormalization
    self.feedForwardUp = feedForwardUp
    self.feedForwardDown = feedForwardDown
    self.outputNormalization = outputNormalization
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
    projection = try component.child("projection")
    attentionOutput = try component.child("attention_output")
    attentionNormalization = try component.child("attention_normalization")
    feedForwardUp = try component.child("expansion")
    feedForwardDown = try component.child("contraction")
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
