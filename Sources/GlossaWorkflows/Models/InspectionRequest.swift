/// Tells what a model is, how it was made and how well it did.
public struct InspectionRequest: Sendable {
  /// The model's path, or `builtin:` and the name of a ready-made one.
  public var model: String
  /// How many of each label's strongest features to list, if any.
  public var featureCount: Int?

  /// Creates a request.
  public init(model: String, featureCount: Int? = nil) {
    self.model = model
    self.featureCount = featureCount
  }

  /// Loads the model, so that a file that cannot be run is refused here too, and describes it.
  public func run() throws -> ModelDescription {
    try ModelDescription(ModelFile(named: model), featureCount: featureCount)
  }
}
