import Glossa

extension TinyEncoder {
  /// Every word of three consonants from these, which the larger checkpoint has as pieces.
  package static let extraWords: [String] = {
    let letters = "bcdfghjklmnpq".map(String.init)
    return letters.flatMap { first in letters.flatMap { second in letters.map { first + second + $0 } } }
  }()

  /// The checkpoint with `extraWords` and four layers, so that a size budget has something to give up.
  package static var larger: TinyEncoder {
    var checkpoint = TinyEncoder()
    checkpoint.enlargeVocabulary()
    for (name, tensor) in checkpoint.tensors where name.hasPrefix("encoder.layer.") {
      checkpoint.tensors[name.replacing("layer.1", with: "layer.3").replacing("layer.0", with: "layer.2")] =
        tensor
    }
    checkpoint.texts["config.json"]?.replace("layers\": \(layerCount)", with: "layers\": 4")
    return checkpoint
  }

  /// Adds `extraWords`, with seeded vectors.
  package mutating func enlargeVocabulary() {
    var generator = SeededGenerator(seed: 3)
    for name in tensors.keys where name.hasSuffix("word_embeddings.weight") {
      tensors[name]?.shape[0] += Self.extraWords.count
      tensors[name]?.values += (0..<Self.extraWords.count * Self.width).map { _ in Float(generator.normal()) }
    }
    texts["vocab.txt"]? += Self.extraWords.joined(separator: "\n") + "\n"
  }
}
