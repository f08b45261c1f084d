import Glossa

/// What a model's `config.json` says of its network.
struct Architecture {
  let family: ModelFamily
  let width: Int
  let expandedWidth: Int
  let layerCount: Int
  let headCount: Int
  let epsilon: Float
  /// How many pieces have a vector, if the file says.
  let pieceCount: Int?

  init(in source: some ModelSource) throws {
    guard let json = try source.json("config.json") else {
      throw source.incomplete(lacking: "config.json", savedBy: "model")
    }
    // The first BERT models were published before the key existed.
    let type = json["model_type"]?.string ?? "bert"
    guard let family = ModelFamily.all.first(where: { $0.name == type }) else {
      throw source.unsupported("its architecture is \(type.quoted())")
    }
    for (key, supported) in [
      ("hidden_act", "gelu"), ("activation", "gelu"), ("position_embedding_type", "absolute"),
    ] {
      if let value = json[key]?.string, value != supported {
        throw source.unsupported("its \(key) is \(value.quoted()), not \(supported.quoted())")
      }
    }
    if json["is_decoder"]?.boolean == true { throw source.unsupported("it is a decoder") }
    if json["quantization_config"]?.members != nil { throw source.unsupported("its weights are quantized") }
    if json["pruned_heads"]?.members?.isEmpty == false { throw source.unsupported("it has pruned_heads") }
    // These count positions on from the id of the padding piece.
    if family.firstPosition > 0, let padding = json["pad_token_id"]?.integer,
      padding != family.firstPosition - 1
    {
      throw source.unsupported("its pad_token_id is \(padding), not \(family.firstPosition - 1)")
    }

    func size(_ key: String, or other: String) throws -> Int {
      guard let size = (json[key] ?? json[other])?.integer, (1...16_384).contains(size) else {
        throw source.unsupported("its config.json gives no usable \(key)")
      }
      return size
    }
    self.family = family
    width = try size("hidden_size", or: "dim")
    expandedWidth = try size("intermediate_size", or: "hidden_dim")
    layerCount = try size("num_hidden_layers", or: "n_layers")
    headCount = try size("num_attention_heads", or: "n_heads")
    epsilon = Float(json["layer_norm_eps"]?.double ?? 1e-12)
    pieceCount = json["vocab_size"]?.integer
    guard width % headCount == 0 else { throw source.unsupported("its heads do not fit its hidden_size") }
  }
}
