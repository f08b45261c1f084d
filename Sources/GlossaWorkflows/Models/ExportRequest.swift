/// Writes a classifier as a Core ML model.
public struct ExportRequest: Sendable {
  /// The classifier's path, or `builtin:` and the name of a ready-made one.
  public var model: String
  /// Where to write the Core ML model. Its name ends in `.mlmodel`.
  public var output: String

  /// Creates a request.
  public init(model: String, output: String) {
    self.model = model
    self.output = output
  }

  /// Writes the Core ML model.
  @discardableResult
  public func run() throws -> ExportResult {
    guard output.lowercased().hasSuffix(".mlmodel") else {
      throw GlossaError.badRequest(
        "\(output.quoted()) does not end in .mlmodel",
        remedy: "Name it so: Xcode knows the format by its ending.")
    }
    try OutputGuard(resources: [model]).check([output])
    let export = try CoreMLExport(file: ModelFile(named: model))
    try AtomicFile.write(export.bytes, to: output)
    return ExportResult(
      output: output, byteCount: export.bytes.count, featureCount: export.featureCount,
      takesWordCounts: export.takesWordCounts)
  }
}

/// A Core ML model that was written.
public struct ExportResult: WorkflowResult {
  /// Its path.
  public let output: String
  /// Its size.
  public let byteCount: Int
  /// How many features it takes.
  public let featureCount: Int
  /// Whether its input is a text's plain word counts, which an app can make without Glossa.
  public let takesWordCounts: Bool

  /// The result as one line of JSON.
  public var json: String {
    let json: JSONValue = [
      "model": JSONValue(output), "byte_count": JSONValue(byteCount),
      "feature_count": JSONValue(featureCount),
      "takes_word_counts": JSONValue(takesWordCounts),
    ]
    return json.text()
  }
}
