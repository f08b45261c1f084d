import Glossa

/// A pretrained encoder that has layers to tune.
struct TunableEncoder {
  let whole: TextEncoder
  let embedder: ContextualEmbedder
  /// How many of the top layers the model will hold only in their tuned form: none, or all that are tuned.
  var replacedCount = 0

  var network: Transformer { embedder.network }

  /// Fails for a table of word vectors.
  init?(_ encoder: TextEncoder) {
    guard let embedder = encoder.embedder as? ContextualEmbedder, embedder.layerCount > 0 else { return nil }
    whole = encoder
    self.embedder = embedder
  }

  /// The pretrained layers that the model holds, which its frozen part reads texts with.
  var frozen: TextEncoder {
    replacedCount == 0 ? whole : averaging(network.layers.dropLast(replacedCount))
  }

  /// The encoder whose vectors are the frozen ones, then those of `layers` in place of the top layers.
  func adding(branch layers: [TransformerLayer]) -> TextEncoder {
    var encoder = frozen
    var embedder = encoder.embedder as? ContextualEmbedder ?? embedder
    embedder.network.branch = stored(layers)
    embedder.network.isBranchStacked = replacedCount > 0
    encoder.embedder = embedder
    return encoder
  }

  /// The encoder whose vectors are only the second half of those, and which so takes less time.
  func replacingTop(by layers: [TransformerLayer]) -> TextEncoder {
    averaging(network.layers.dropLast(layers.count) + stored(layers))
  }

  /// Tuned layers in as many bits as the pretrained ones have.
  private func stored(_ layers: [TransformerLayer]) -> [TransformerLayer] {
    network.isQuantized ? layers.map { $0.quantized() } : layers
  }

  /// The encoder that gives the mean of a text's states after these layers.
  private func averaging(_ layers: [TransformerLayer]) -> TextEncoder {
    var network = network
    network.layers = layers
    var averager = ContextualEmbedder(
      tokenizer: embedder.tokenizer, network: network, pooling: .mean, unitLength: true)
    averager.readsFirstPieces = embedder.readsFirstPieces
    var encoder = whole
    encoder.embedder = averager
    return encoder
  }
}

extension TextEncoder {
  /// The encoder that a model's training was given. Layers that it tuned have seen its examples, so a model that
  /// started from those would be measured too kindly on them.
  static func inherited(from file: ModelFile) throws -> TextEncoder? {
    let encoder = try first(in: file.root)
    return FineTuningOptions(recordedIn: file) == nil ? encoder : encoder?.pretrained
  }
}
