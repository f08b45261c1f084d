/// Changes to what a model file says of itself. `nil` keeps what is there, and an empty text removes it.
public struct MetadataChanges: Sendable, Equatable {
  /// Who made the model.
  public var author: String?
  /// What the model is for.
  public var description: String?
  /// The model's own version.
  public var modelVersion: String?
  /// The terms on which the model may be used.
  public var license: String?
  /// Any other facts.
  public var additional: [String: String]

  /// Creates changes; by default, none.
  public init(
    author: String? = nil, description: String? = nil, modelVersion: String? = nil, license: String? = nil,
    additional: [String: String] = [:]
  ) {
    self.author = author
    self.description = description
    self.modelVersion = modelVersion
    self.license = license
    self.additional = additional
  }

  func apply(to metadata: inout ModelMetadata) {
    let named = ["author": author, "description": description, "version": modelVersion, "license": license]
    for (key, text) in additional.merging(named.compactMapValues { $0 }, uniquingKeysWith: { $1 }) {
      let value = text.isEmpty ? nil : text
      switch key {
      case "author": metadata.author = value
      case "description": metadata.description = value
      case "version": metadata.version = value ?? ModelMetadata().version
      case "license": metadata.license = value
      default: metadata.additional[key] = value
      }
    }
  }
}
