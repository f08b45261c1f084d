import Glossa

extension TinyEncoder {
  /// The checkpoint with seeded layers on top, as `transformers` saves a model of the class `name`.
  package init(fineTunedAs name: String, labels: [String], problem: String? = nil) throws {
    self.init()
    var config = try JSONValue(parsing: texts["config.json"] ?? "")
    config["architectures"] = [.string(name)]
    config["id2label"] = .object(
      labels.enumerated().map { JSONValue.Member(String($0), .string($1)) }.reversed())
    config["problem_type"] = JSONValue(problem)
    texts["config.json"] = config.text()

    tensors = Dictionary(uniqueKeysWithValues: tensors.map { ("bert." + $0, $1) })
    var generator = SeededGenerator(seed: 2)
    for (layer, count) in [("bert.pooler.dense", Self.width), ("classifier", labels.count)] {
      tensors[layer + ".weight"] = (
        [count, Self.width], (0..<count * Self.width).map { _ in Float(generator.normal()) }
      )
      tensors[layer + ".bias"] = ([count], (0..<count).map { _ in Float(generator.normal()) / 10 })
    }
  }
}
