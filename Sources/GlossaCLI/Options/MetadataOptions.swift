import Glossa

/// What a model file says of itself.
struct MetadataOptions {
  @Option("--author", "A", help: "Who made the model.") var author: String? = nil
  @Option("--description", "D", help: "What the model is for.") var description: String? = nil
  @Option("--model-version", "V", help: "The model's own version; 1.0 for a new model.") var version:
    String? = nil
  @Option("--license", "L", help: "The terms on which the model may be used.") var license: String? = nil
  @Option("--meta", "KEY=VALUE", help: "Any other fact to record. An empty value removes it.")
  var additional: [Assignment<String>] = []

  var isEmpty: Bool {
    additional.isEmpty && [author, description, version, license].allSatisfy { $0 == nil }
  }

  /// `metadata` with what was given. An empty value removes what was there.
  func applied(to metadata: ModelMetadata) -> ModelMetadata {
    var metadata = metadata
    let named = [
      ("author", author), ("description", description), ("version", version), ("license", license),
    ]
    for case (let key, let text?) in additional.map({ ($0.key, $0.value) }) + named {
      let value = text.isEmpty ? nil : text
      switch key {
      case "author": metadata.author = value
      case "description": metadata.description = value
      case "version": metadata.version = value ?? ModelMetadata().version
      case "license": metadata.license = value
      default: metadata.additional[key] = value
      }
    }
    return metadata
  }
}
