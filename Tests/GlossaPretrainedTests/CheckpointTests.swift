import Glossa
import GlossaTestSupport
import Testing

@testable import GlossaPretrained

@Suite struct CheckpointTests {
  let text = "My film is playing."

  private func renamed(_ replacements: [(String, String)], prefix: String) -> TinyEncoder {
    var checkpoint = TinyEncoder()
    checkpoint.tensors = Dictionary(
      uniqueKeysWithValues: checkpoint.tensors.map { name, tensor in
        (prefix + replacements.reduce(name) { $0.replacing($1.0, with: $1.1) }, tensor)
      })
    return checkpoint
  }

  @Test func oldTensorNamesAreRead() throws {
    let old = renamed([("Norm.weight", "Norm.gamma"), ("Norm.bias", "Norm.beta")], prefix: "bert.")
    #expect(try old.load().vector(for: text) == TinyEncoder.encoder().vector(for: text))
  }

  @Test func distilBertIsRead() throws {
    var checkpoint = renamed(
      [
        ("encoder.", "transformer."), ("self.query", "q_lin"), ("self.key", "k_lin"), ("self.value", "v_lin"),
        ("attention.output.dense", "attention.out_lin"), ("attention.output.LayerNorm", "sa_layer_norm"),
        ("intermediate.dense", "ffn.lin1"), ("output.dense", "ffn.lin2"),
        ("output.LayerNorm", "output_layer_norm"),
      ], prefix: "distilbert.")
    checkpoint.texts["config.json"] =
      #"{"model_type": "distilbert", "dim": 12, "hidden_dim": 20, "n_heads": 2, "n_layers": 2}"#
    #expect(try checkpoint.load().vector(for: text) == TinyEncoder.encoder().vector(for: text))
  }

  @Test(arguments: ["roberta", "xlm-roberta"])
  func robertaIsBertWithPositionsFromTwo(type: String) throws {
    let positions = "roberta.embeddings.position_embeddings.weight"
    var checkpoint = renamed([], prefix: "roberta.")
    checkpoint.tensors[positions]?.shape[0] += 2
    checkpoint.tensors[positions]?.values.insert(
      contentsOf: repeatElement(9, count: 2 * TinyEncoder.width), at: 0)
    checkpoint.texts["config.json"] = checkpoint.texts["config.json"]?.replacing("bert", with: type)
    #expect(try checkpoint.load().vector(for: text) == TinyEncoder.encoder().vector(for: text))
  }

  @Test func mpNetIsBertWithABiasForEachOffset() throws {
    let positions = "embeddings.position_embeddings.weight"
    var (bert, mpNet) = (
      TinyEncoder(),
      renamed(
        [
          ("self.query", "attn.q"), ("self.key", "attn.k"), ("self.value", "attn.v"),
          ("attention.output.dense", "attention.attn.o"), ("attention.output.Layer", "attention.Layer"),
        ], prefix: "")
    )
    bert.tensors[positions]?.shape[0] -= 2
    bert.tensors[positions]?.values.removeFirst(2 * TinyEncoder.width)
    mpNet.texts["config.json"] = mpNet.texts["config.json"]?.replacing("bert", with: "mpnet")
    for isBiased in [false, true] {
      mpNet.tensors["encoder.relative_attention_bias.weight"] = (
        [32, 2], (0..<64).map { isBiased ? Float($0 % 5) : 0 }
      )
      #expect(try (mpNet.load().vector(for: text) == bert.load().vector(for: text)) != isBiased)
    }
    let offsets = [0, -7, -8, -11, -12, -16, -90, -91, -500, 1, 32]
    #expect(offsets.map(Checkpoint.bucket(ofOffset:)) == [0, 7, 8, 8, 9, 10, 14, 15, 15, 17, 28])
  }

  @Test func tokenizerJSONGivesWhatTheVocabularyGives() throws {
    let ids = TinyEncoder.vocabulary.enumerated().map { JSONValue.Member($1, JSONValue($0)) }
    let json: JSONValue = [
      "normalizer": ["type": "BertNormalizer"], "pre_tokenizer": ["type": "BertPreTokenizer"],
      "model": ["type": "WordPiece", "continuing_subword_prefix": "##", "vocab": .object(ids.reversed())],
      "added_tokens": [["id": JSONValue(4), "content": "[MASK]"]],
    ]
    var checkpoint = TinyEncoder()
    checkpoint.texts["vocab.txt"] = nil
    checkpoint.texts["tokenizer.json"] = json.text()
    let masked = text + "[MASK]"
    #expect(try checkpoint.load().vector(for: masked) == TinyEncoder.encoder().vector(for: masked))
  }

  @Test(arguments: [
    ("config.json", #"{"model_type": "gpt2"}"#, "its architecture is \"gpt2\""),
    ("config.json", #"{"hidden_act": "relu"}"#, "its hidden_act is \"relu\""),
    ("config.json", #"{"hidden_size": -1}"#, "no usable hidden_size"),
    ("config.json", #"{"quantization_config": {}}"#, "quantized"),
    ("config.json", #"{"model_type": "roberta", "pad_token_id": 0}"#, "its pad_token_id is 0"),
    ("config.json", "{", "the encoder is damaged"),
    ("tokenizer.json", #"{"model": {"type": "BPE"}}"#, "its BPE tokenizer cuts words by nothing"),
    ("tokenizer_config.json", #"{"tokenizer_class": "BertJapaneseTokenizer"}"#, "its tokenizer is"),
    ("modules.json", #"[{"type": "x.Dense"}]"#, "a module of type \"Dense\""),
    ("modules.json", #"[{"type": "x.Pooling", "path": "../x"}]"#, "its pooling module"),
    ("vocab.txt", "a", "its vocabulary lacks"),
    ("config.json", #"{"dim": 12, "hidden_dim": 20, "n_heads": 5, "n_layers": 2}"#, "do not fit"),
  ])
  func whatCannotRunIsRefusedWithAWayOut(file: String, contents: String, problem: String) {
    var checkpoint = TinyEncoder()
    checkpoint.texts[file] = contents
    let error = #expect(throws: GlossaError.self) { try checkpoint.load() }
    #expect(error?.problem.contains(problem) == true && error?.remedy != nil)
  }

  @Test func wrongTensorsAreNamed() {
    let name = "encoder.layer.1.output.dense.bias"
    let wrong: [(shape: [Int], values: [Float])?] = [
      nil, ([3], [1, 2, 3]), ([12], [1]), ([12], Array(repeating: .nan, count: 12)),
    ]
    for tensor in wrong {
      var checkpoint = TinyEncoder()
      checkpoint.tensors[name] = tensor
      #expect(#expect(throws: GlossaError.self) { try checkpoint.load() }?.problem.contains(name) == true)
    }
  }

  @Test func damagedWeightsAreRefused() throws {
    let folder = try TemporaryFolder()
    let url = try TinyEncoder().write(in: folder)
    let whole = try #require(TinyEncoder().files["model.safetensors"])
    let pointer = Array("version https://git-lfs.github.com/spec/v1".utf8)
    for bytes in [[], [1, 2, 3], [UInt8](repeating: 255, count: 64), pointer, Array(whole.dropLast())] {
      try folder.write("tiny/model.safetensors", bytes: bytes)
      let error = #expect(throws: GlossaError.self) { try TextEncoder(contentsOf: url) }
      #expect(error?.file?.hasSuffix("model.safetensors") == true && error?.remedy != nil)
    }
  }

  @Test(arguments: [
    ("F16", [0x3C00, 0xC100, 0x0001] as [UInt16], [1, -2.5, 0x1p-24] as [Float]),
    ("BF16", [0x3F80, 0xC020, 0], [1, -2.5, 0]),
  ])
  func sixteenBitNumbersAreWidened(type: String, bits: [UInt16], values: [Float]) throws {
    let header = try JSONValue(
      parsing: #"{"t": {"dtype": "\#(type)", "shape": [3], "data_offsets": [0, 6]}}"#)
    let folder = try TemporaryFolder()
    let url = try folder.write(
      "t", bytes: TinyEncoder.safetensors(header: header, data: bits.withUnsafeBytes(Array.init)))
    #expect(try Safetensors(path: folder["t"].path).values(of: url.lastPathComponent, shape: [nil]) == values)
  }
}
