import Glossa

extension TextSource {
  /// The documents of this text, which is YAML.
  func yamlDocuments(context: ReadingContext) throws -> [YAMLNode] {
    guard let parse = context.options.yamlParser else {
      throw GlossaError.needsImporters(for: "YAML", file: name)
    }
    try extendToEnd()
    return try parse(Array(unread), name)
  }
}

extension TextSample {
  var promisesYAML: Bool { pathExtension == "yml" || pathExtension == "yaml" }
}

extension GlossaError {
  /// The refusal of a format that only `GlossaImporters` reads.
  static func needsImporters(for format: String, file: String) -> GlossaError {
    GlossaError(
      "this is \(format), which only the library GlossaImporters reads",
      remedy:
        "Link GlossaImporters and call addImporters() on the reading options, or convert it to JSON Lines.",
      file: file)
  }
}
