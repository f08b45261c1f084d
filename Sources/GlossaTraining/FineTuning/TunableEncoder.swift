import Glossa

/// A pretrained encoder that has layers to tune.
struct TunableEncoder {
  let whole: TextEncoder
  let embedder: ContextualEmbedder

  var network: Transformer { embedder.network }

  /// Fails for a table of word vectors.
  init?(_ encoder: TextEncoder) {
    guard let embedder = encoder.embedder as? ContextualEmbedder, embedder.layerCount > 0 else { return nil }
    whole = encoder
    self.embedder = embedder
  }

  /// The encoder whose vectors are the pretrained ones, then those of `layers` in place of the top layers.
  func adding(branch layers: [TransformerLayer]) -> TextEncoder {
    var embedder = embedder
    embedder.network.branch = layers
    var encoder = whole
    encoder.embedder = embedder
    return encoder
  }

  /// The encoder whose vectors are only the second half of those, and which so takes less time.
  func replacingTop(by layers: [TransformerLayer]) -> TextEncoder {
    var network = network
    network.layers = network.layers.dropLast(layers.count) + layers
    var encoder = whole
    encoder.embedder = ContextualEmbedder(
      tokenizer: embedder.tokenizer, network: network, pooling: .mean, unitLength: true)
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
