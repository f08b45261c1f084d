import Glossa

extension TextEncoder {
  /// The encoder that is used where none is named: small, fast, for English, under the Apache licence.
  public static let defaultName = "sentence-transformers/all-MiniLM-L6-v2"

  /// The encoder that workflows use for other languages: it knows some fifty, and is under the Apache licence.
  public static let multilingualName = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

  /// The encoder that workflows fine-tune to tag English words. It reads capitals, and is under the Apache licence.
  package static let taggingName = "distilbert/distilroberta-base"
}

/// The files of a pretrained model, wherever they are kept.
protocol ModelSource {
  /// What to call the model in messages and in model files: never a whole path.
  var name: String { get }
  /// The commit that the files come from, if it is known.
  var revision: String? { get }

  /// Where `file` can be read, or nil if the model has no such file.
  func path(of file: String) throws -> String?
}

extension ModelSource {
  static var weightsFile: String { "model.safetensors" }

  func pathOfWeights() throws -> String {
    guard let path = try path(of: Self.weightsFile) else {
      throw unsupported("it has no \(Self.weightsFile), and other weight formats are not read")
    }
    return path
  }

  func json(_ file: String) throws -> JSONValue? {
    guard let path = try path(of: file) else { return nil }
    let bytes = try MappedFile.bytes(at: path)
    do {
      return try JSONValue(parsing: bytes, file: path)
    } catch let error as GlossaError {
      throw GlossaError.damagedDownload(error.problem, file: path, line: error.line)
    }
  }

  /// An error for a model that is sound, but that Glossa cannot run.
  func unsupported(_ reason: String) -> GlossaError {
    GlossaError(
      "\(name) cannot be used: \(reason)",
      remedy: "Choose a BERT, DistilBERT, MPNet, RoBERTa or XLM-R model with safetensors weights, such as "
        + "\(TextEncoder.defaultName), or \(TextEncoder.multilingualName) for other languages.",
      kind: .model)
  }

  /// An error for a model that was saved or copied without one of its parts.
  func incomplete(lacking files: String, savedBy part: String) -> GlossaError {
    GlossaError(
      "\(name) cannot be used: it has no \(files)",
      remedy:
        "Give a folder that has the whole model. In transformers, \(part).save_pretrained writes this part.",
      kind: .model)
  }
}

extension GlossaError {
  static func damagedDownload(_ problem: String, file: String, line: Int? = nil) -> GlossaError {
    GlossaError(
      "the encoder is damaged: " + problem,
      remedy: "Fetch it again: for a downloaded encoder, delete its models--… folder from the cache.",
      file: file, line: line, kind: .model)
  }
}

/// A model in a local folder.
struct ModelFolder: ModelSource {
  let url: URL

  var name: String { url.standardizedFileURL.lastPathComponent }
  var revision: String? { nil }

  func path(of file: String) -> String? {
    let path = url.appending(path: file).relativePath
    return FileManager.default.fileExists(atPath: path) ? path : nil
  }
}
