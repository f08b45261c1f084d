import Glossa

/// What a model's `config.json` says of its network.
struct Architecture {
  let family: Family
  let width: Int
  let expandedWidth: Int
  let layerCount: Int
  let headCount: Int
  let epsilon: Float

  init(in source: some ModelSource) throws {
    guard let json = try source.json("config.json") else { throw source.unsupported("it has no config.json") }
    // The first BERT models were published before the key existed.
    let type = json["model_type"]?.string ?? "bert"
    guard let family = Family.all.first(where: { $0.name == type }) else {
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
  }

  /// A kind of network, and the names that its checkpoints give to a layer's tensors.
  struct Family {
    /// The `model_type`, which also starts every tensor's name in a checkpoint with a task's head.
    let name: String
    var layers = "encoder.layer"
    let projections: [String]
    let attentionOutput: String
    let attentionNormalization: String
    var expansion = "intermediate.dense"
    var contraction = "output.dense"
    var outputNormalization = "output.LayerNorm"
    /// The row of the position table that a text's first piece takes.
    var firstPosition = 0
    var offsetBias: String?

    static let all = [
      Family(
        name: "bert", projections: ["attention.self.query", "attention.self.key", "attention.self.value"],
        attentionOutput: "attention.output.dense", attentionNormalization: "attention.output.LayerNorm"),
      Family(
        name: "distilbert", layers: "transformer.layer",
        projections: ["attention.q_lin", "attention.k_lin", "attention.v_lin"],
        attentionOutput: "attention.out_lin", attentionNormalization: "sa_layer_norm", expansion: "ffn.lin1",
        contraction: "ffn.lin2", outputNormalization: "output_layer_norm"),
      Family(
        name: "mpnet", projections: ["attention.attn.q", "attention.attn.k", "attention.attn.v"],
        attentionOutput: "attention.attn.o", attentionNormalization: "attention.LayerNorm", firstPosition: 2,
        offsetBias: "encoder.relative_attention_bias.weight"),
    ]
  }
}
