/// What people need to know about a model. None of it changes a prediction or the model's fingerprint.
public struct ModelMetadata: Sendable, Equatable {
  /// Who made the model.
  public var author: String?
  /// What the model is for.
  public var description: String?
  /// The model's own version, which is not that of its file format.
  public var version: String
  /// The terms on which the model may be used.
  public var license: String?
  /// Anything else, by key.
  public var additional: [String: String]

  /// Creates metadata.
  public init(
    author: String? = nil, description: String? = nil, version: String = "1.0", license: String? = nil,
    additional: [String: String] = [:]
  ) {
    self.author = author
    self.description = description
    self.version = version
    self.license = license
    self.additional = additional
  }

  package var json: JSONValue {
    let extra = additional.sorted { $0.key < $1.key }.map { JSONValue.Member($0.key, .string($0.value)) }
    return [
      "author": JSONValue(author), "description": JSONValue(description), "version": JSONValue(version),
      "license": JSONValue(license), "additional": .object(extra),
    ]
  }

  init(json: JSONValue?) {
    let extra = (json?["additional"]?.members ?? []).map { ($0.key, $0.value.string ?? $0.value.text()) }
    self.init(
      author: json?["author"]?.string, description: json?["description"]?.string,
      version: json?["version"]?.string ?? "1.0", license: json?["license"]?.string,
      additional: Dictionary(extra) { first, _ in first })
  }
}
