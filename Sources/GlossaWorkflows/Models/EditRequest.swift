/// Changes a model's metadata or threshold without training it again.
public struct EditRequest: Sendable {
  /// The model's path, or `builtin:` and the name of a ready-made one.
  public var model: String
  /// Where to write the changed model. By default it replaces ``model``.
  public var output: String?
  /// The probability below which a classifier abstains; 0 for never.
  public var threshold: Double?
  /// What to change of the metadata, which leaves the fingerprint as it is.
  public var metadata = MetadataChanges()

  /// Creates a request that changes nothing yet.
  public init(model: String, output: String? = nil) {
    self.model = model
    self.output = output
  }

  /// Writes the changed model, and describes it.
  @discardableResult
  public func run() throws -> ModelDescription {
    guard output != nil || !model.hasPrefix(BuiltinModel.prefix) else {
      throw GlossaError.badRequest(
        "a ready-made model cannot be changed", remedy: "Write a copy with \(setting: "output").")
    }
    var file = try ModelFile(named: model)
    try OutputGuard().check(model: output ?? model)
    if let threshold { file = try file.abstaining(below: threshold) }
    metadata.apply(to: &file.metadata)
    let description = try ModelDescription(file, featureCount: nil)
    try file.write(toPath: output ?? model)
    return description
  }
}
