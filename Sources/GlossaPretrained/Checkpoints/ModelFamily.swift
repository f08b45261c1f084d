import Glossa

/// A kind of network, and the names that its checkpoints give to its tensors. The defaults are BERT's.
struct ModelFamily {
  /// The layers that a text classifier puts on the first piece's state.
  struct TextHead {
    var hidden = "classifier.dense"
    var activation = ImportedScorer.Activation.tanh
    var output = "classifier.out_proj"
  }

  /// The `model_type`.
  let name: String
  /// What starts the name of each of the encoder's tensors, in a checkpoint with a task's head.
  let prefix: String
  var layers = "encoder.layer"
  var projections = ["attention.self.query", "attention.self.key", "attention.self.value"]
  var attentionOutput = "attention.output.dense"
  var attentionNormalization = "attention.output.LayerNorm"
  var feedForwardUp = "intermediate.dense"
  var feedForwardDown = "output.dense"
  var outputNormalization = "output.LayerNorm"
  /// The row of the position table that a text's first piece takes.
  var firstPosition = 0
  var relativePositionBias: String?
  let textHead: TextHead

  static let all = [
    ModelFamily(
      name: "bert", prefix: "bert.", textHead: TextHead(hidden: "bert.pooler.dense", output: "classifier")),
    ModelFamily(name: "roberta", prefix: "roberta.", firstPosition: 2, textHead: TextHead()),
    ModelFamily(name: "xlm-roberta", prefix: "roberta.", firstPosition: 2, textHead: TextHead()),
    ModelFamily(
      name: "distilbert", prefix: "distilbert.", layers: "transformer.layer",
      projections: ["attention.q_lin", "attention.k_lin", "attention.v_lin"],
      attentionOutput: "attention.out_lin", attentionNormalization: "sa_layer_norm",
      feedForwardUp: "ffn.lin1",
      feedForwardDown: "ffn.lin2", outputNormalization: "output_layer_norm",
      textHead: TextHead(hidden: "pre_classifier", activation: .relu, output: "classifier")),
    ModelFamily(
      name: "mpnet", prefix: "mpnet.",
      projections: ["attention.attn.q", "attention.attn.k", "attention.attn.v"],
      attentionOutput: "attention.attn.o", attentionNormalization: "attention.LayerNorm", firstPosition: 2,
      relativePositionBias: "encoder.relative_attention_bias.weight", textHead: TextHead()),
  ]
}
