/// One layer of a BERT encoder: self-attention, then a feed-forward network, each added to its input and
/// normalized (Vaswani et al., 2017; Devlin et al., 2019).
package struct TransformerLayer: Sendable {
  /// Gives each token's query, key and value, side by side.
  let projection: DenseLayer
  let attentionOutput: DenseLayer
  let attentionNormalization: LayerNormalization
  let expansion: DenseLayer
  let contraction: DenseLayer
  let outputNormalization: LayerNormalization

  package init(
    projection: DenseLayer, attentionOutput: DenseLayer, attentionNormalization: LayerNormalization,
    expansion: DenseLayer, contraction: DenseLayer, outputNormalization: LayerNormalization
  ) {
    self.projection = projection
    self.attentionOutput = attentionOutput
    self.attentionNormalization = attentionNormalization
    self.expansion = expansion
    self.contraction = contraction
    self.outputNormalization = outputNormalization
  }

  /// Whether every part takes what the one before it gives, for states of this width.
  ///
  /// Sizes are bounded too, since a small file could declare sparse weights that no memory holds widened.
  func fits(width: Int) -> Bool {
    let sizes = [
      projection.inputCount, attentionOutput.inputCount, attentionOutput.outputCount,
      attentionNormalization.width, expansion.inputCount, contraction.outputCount, outputNormalization.width,
    ]
    return sizes.allSatisfy { $0 == width } && projection.outputCount == 3 * width
      && expansion.outputCount == contraction.inputCount && width <= 4096 && contraction.inputCount <= 16_384
  }
}

extension TransformerLayer: StoredComponent {
  package init(component: ModelComponent) throws {
    try component.expect(kind: "transformer_layer")
    projection = try component.child("projection")
    attentionOutput = try component.child("attention_output")
    attentionNormalization = try component.child("attention_normalization")
    expansion = try component.child("expansion")
    contraction = try component.child("contraction")
    outputNormalization = try component.child("output_normalization")
  }

  package var component: ModelComponent {
    ModelComponent(
      kind: "transformer_layer",
      children: [
        "projection": projection.component, "attention_output": attentionOutput.component,
        "attention_normalization": attentionNormalization.component, "expansion": expansion.component,
        "contraction": contraction.component, "output_normalization": outputNormalization.component,
      ])
  }
}
