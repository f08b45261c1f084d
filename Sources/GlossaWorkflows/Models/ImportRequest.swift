/// Turns a text classifier or a token tagger that was fine-tuned with Hugging Face's `transformers` into a model file.
public struct ImportRequest: Sendable {
  /// The model's name on the hub, or the path of its folder.
  public var source: String
  /// Where to write the model file.
  public var output: String
  /// What the model file should say of itself, beside its licence and source.
  public var metadata = MetadataChanges()

  /// Creates a request.
  public init(source: String, output: String) {
    self.source = source
    self.output = output
  }

  /// Writes the model file, and describes it.
  @discardableResult
  public func run(in context: WorkflowContext = WorkflowContext()) throws -> ModelDescription {
    try OutputGuard(resources: [source]).check(model: output)
    var file = try ModelFile(importing: source, monitor: context.monitor)
    metadata.apply(to: &file.metadata)
    let description = try ModelDescription(file, featureCount: nil)
    try file.write(toPath: output)
    if file.metadata.license == nil {
      context.warn(
        "no_license", "\(source) states no licence. Find out its terms before you pass the model on.")
    }
    return description
  }
}
