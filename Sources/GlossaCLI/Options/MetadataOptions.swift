import GlossaWorkflows

/// What a model file says of itself.
struct MetadataOptions {
  @Option("--author", "A", help: "Who made the model.") var author: String? = nil
  @Option("--description", "D", help: "What the model is for.") var description: String? = nil
  @Option("--model-version", "V", help: "The model's own version; 1.0 for a new model.") var version:
    String? = nil
  @Option("--license", "L", help: "The terms on which the model may be used.") var license: String? = nil
  @Option("--meta", "KEY=VALUE", help: "Any other fact to record. An empty value removes it.")
  var additional: [Assignment<String>] = []

  var changes: MetadataChanges {
    MetadataChanges(
      author: author, description: description, modelVersion: version, license: license,
      additional: additional.byKey())
  }
}
