/// The contents of a `.glossa` file of any kind. Open one to read or edit its metadata without running it.
public struct ModelFile: Sendable {
  /// The format version that this version of Glossa writes. It reads this one and all before it.
  public static let currentFormatVersion = 1

  /// The format version that the file was written in.
  public internal(set) var formatVersion = Self.currentFormatVersion
  /// The labels or tags that the model can give.
  public package(set) var labels: [String]
  /// The language of the training texts as a BCP 47 tag, if it was given.
  public package(set) var language: String?
  /// The author, version and so on.
  public var metadata = ModelMetadata()

  package var root: ModelComponent
  package var training: TrainingRecord
  /// A summary of the training texts, by which drift is found. It is no part of the model, so no reader needs it.
  package var reference: ModelComponent?
  /// The columns of a table that were joined into the training texts, to be looked for in other tables.
  package var textColumns: [String] = []
  /// Where the file was read from, for messages.
  package var path: String?

  package init(root: ModelComponent, labels: [String], language: String? = nil, training: TrainingRecord) {
    self.root = root
    self.labels = labels
    self.language = language
    self.training = training
  }

  /// Maps a file and checks it. The weights are used where they lie, and are not copied.
  ///
  /// While the model is in use its file may be removed, or replaced by a rename, but not overwritten in place.
  ///
  /// - Throws: ``GlossaError`` if the file is missing, damaged, no model, or from a newer version.
  public init(contentsOf url: URL) throws {
    guard url.isFileURL else {
      throw GlossaError(
        "it is not a file", remedy: "Download the model first.", file: url.absoluteString, kind: .system)
    }
    try self.init(mapping: url.path)
  }

  package init(mapping path: String) throws { try self.init(bytes: MappedFile.bytes(at: path), path: path) }

  /// Reads a copy, which takes longer than mapping but outlasts a program that overwrites the file in place.
  package init(path: String) throws {
    try self.init(bytes: MappedFile.bytes(at: path, copying: true), path: path)
  }

  /// Reads a model from memory, and keeps a copy of the bytes.
  public init(data: Data) throws {
    try self.init(
      bytes: data.withUnsafeBytes { StoredArray(copying: $0.assumingMemoryBound(to: UInt8.self)) })
  }

  /// What the model does: `classifier`, `tagger`, `assistant`, `gazetteer` or `lemmatizer`.
  public var kind: String { root.kind }

  /// Sixteen hexadecimal digits that cover all that decides the model's predictions, and nothing else.
  ///
  /// - Complexity: O(size of the file).
  public var fingerprint: String {
    var hasher = ContentHasher()
    func add(_ component: ModelComponent) {
      hasher.combine(component.kind)
      hasher.combine(component.settings.text())
      for (name, section) in component.sections.sorted(by: { $0.key < $1.key }) {
        hasher.combine(name)
        section.withUnsafeBytes { hasher.combine(bytes: $0) }
      }
      for (name, child) in component.children.sorted(by: { $0.key < $1.key }) {
        hasher.combine(name)
        add(child)
      }
    }
    hasher.combine(JSONValue(labels).text())
    add(root)
    return hasher.fingerprint
  }

  /// The scores on data that was held out from training to choose settings, if there was enough.
  public var validationScores: ScoreSummary? { training.validation }

  /// The scores on the test split that `glossa train` was given, if any.
  public var testScores: ScoreSummary? { training.test }

  /// The bytes that ``write(to:)`` writes.
  public var data: Data { encoded().withUnsafeBytes { Data($0) } }

  /// Writes the file whole or not at all: a file that is there stays as it was if writing fails.
  public func write(to url: URL) throws { try write(toPath: url.path) }

  package func write(toPath path: String) throws { try AtomicFile.write(encoded(), to: path) }

  /// The size of the file.
  package var byteCount: Int { layout().length }

  /// Builds a model of one kind from this file, and names the file in any error.
  package func load<Model>(kind expected: String, _ build: (ModelComponent) throws -> Model) throws -> Model {
    guard kind == expected else {
      throw GlossaError(
        "this model is \(kind.withArticle), not \(expected.withArticle)",
        remedy: "Give a model that was trained as \(expected.withArticle).", file: path, kind: .model)
    }
    do { return try build(root) } catch let error as GlossaError { throw error.located(file: path) }
  }
}
