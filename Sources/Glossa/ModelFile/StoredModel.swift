/// A trained model that a `.glossa` file holds. It never changes, so any number of threads can share one.
public protocol StoredModel: Sendable {
  /// Makes the model that `file` holds.
  ///
  /// - Throws: ``GlossaError`` if the file holds another kind of model, or is damaged.
  init(file: ModelFile) throws

  /// The model as it is stored, with its metadata, fingerprint and scores.
  var file: ModelFile { get }
}

extension StoredModel {
  /// Loads a model from a file, which is mapped rather than copied.
  public init(contentsOf url: URL) throws { try self.init(file: ModelFile(contentsOf: url)) }

  /// Loads a model from the bytes of its file.
  public init(data: Data) throws { try self.init(file: ModelFile(data: data)) }

  /// The labels or tags that the model can give.
  public var labels: [String] { file.labels }

  /// The author, version and so on.
  public var metadata: ModelMetadata { file.metadata }

  /// Writes the model, with other metadata if any is given. A failed write leaves an existing file as it was.
  public func write(to url: URL, metadata: ModelMetadata? = nil) throws {
    var file = file
    file.metadata = metadata ?? file.metadata
    try file.write(to: url)
  }
}
