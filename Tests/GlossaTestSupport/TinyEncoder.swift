import Glossa
import GlossaPretrained

/// A BERT checkpoint of a few kilobytes with seeded weights, in the files that the hub would serve.
///
/// Its vocabulary spells any word of ASCII letters and digits. A window holds 22 pieces.
package struct TinyEncoder {
  package static let width = 12
  package static let headCount = 2
  package static let layerCount = 2
  package static let vocabulary: [String] =
    ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    + "abcdefghijklmnopqrstuvwxyz0123456789".flatMap { ["\($0)", "##\($0)"] }
    + ". , ! ? ' the is my good bad great awful film play ##ing ##ed un cafe 中 Paris".split(separator: " ")
    .map(String.init)

  /// The checkpoint, loaded.
  package static func encoder() throws -> TextEncoder { try loaded.get() }

  private static let loaded = Result { try TinyEncoder().load() }

  package var tensors: [String: (shape: [Int], values: [Float])] = [:]
  /// Every file but the weights, by name.
  package var texts: [String: String] = [
    "config.json": """
    {"model_type": "bert", "hidden_size": \(width), "intermediate_size": 20, "hidden_act": "gelu",
     "num_attention_heads": \(headCount), "num_hidden_layers": \(layerCount)}
    """,
    "vocab.txt": vocabulary.joined(separator: "\n") + "\n",
    "README.md": "---\nlanguage: en\nlicense: mit\n---\n",
  ]

  package init() {
    var generator = SeededGenerator(seed: 1)
    func add(_ name: String, _ shape: [Int], mean: Float = 0, spread: Float) {
      tensors[name] = (shape, (0..<shape.reduce(1, *)).map { _ in mean + spread * Float(generator.normal()) })
    }
    func addLayer(_ name: String, _ shape: [Int]) {
      add(name + ".weight", shape, mean: shape.count == 1 ? 1 : 0, spread: 0.3)
      add(name + ".bias", [shape[0]], spread: 0.1)
    }
    let width = Self.width
    add("embeddings.word_embeddings.weight", [Self.vocabulary.count, width], spread: 1)
    add("embeddings.position_embeddings.weight", [24, width], spread: 0.2)
    add("embeddings.token_type_embeddings.weight", [2, width], spread: 0.2)
    addLayer("embeddings.LayerNorm", [width])
    for layer in (0..<Self.layerCount).map({ "encoder.layer.\($0)." }) {
      for part in ["self.query", "self.key", "self.value", "output.dense"] {
        addLayer(layer + "attention." + part, [width, width])
      }
      addLayer(layer + "attention.output.LayerNorm", [width])
      addLayer(layer + "intermediate.dense", [20, width])
      addLayer(layer + "output.dense", [width, 20])
      addLayer(layer + "output.LayerNorm", [width])
    }
  }

  /// Every file, by name.
  package var files: [String: [UInt8]] {
    var header: JSONValue = [:]
    var data: [UInt8] = []
    for (name, tensor) in tensors.sorted(by: { $0.key < $1.key }) {
      let start = data.count
      tensor.values.withUnsafeBytes { data += $0 }
      header[name] = [
        "dtype": "F32", "shape": .array(tensor.shape.map { JSONValue($0) }),
        "data_offsets": [JSONValue(start), JSONValue(data.count)],
      ]
    }
    var files = texts.mapValues { Array($0.utf8) }
    files["model.safetensors"] = Self.safetensors(header: header, data: data)
    return files
  }

  package static func safetensors(header: JSONValue, data: [UInt8]) -> [UInt8] {
    let text = header.bytes()
    return withUnsafeBytes(of: UInt64(text.count).littleEndian, Array.init) + text + data
  }

  /// Writes the files to a folder named `tiny`, and returns it.
  @discardableResult
  package func write(in folder: TemporaryFolder) throws -> URL {
    for (name, bytes) in files { try folder.write("tiny/" + name, bytes: bytes) }
    return folder["tiny"]
  }

  package func load() throws -> TextEncoder {
    let folder = try TemporaryFolder()
    defer { withExtendedLifetime(folder) {} }
    return try TextEncoder(contentsOf: write(in: folder))
  }
}
