// The models that a request names beside its data.

extension ModelFile {
  /// The word tagger or gazetteer that this file holds.
  func tagger() throws -> any Tagger {
    try kind == "gazetteer" ? Gazetteer(file: self) : WordTagger(file: self)
  }

  /// This classifier or assistant, with another threshold.
  func abstaining(below threshold: Double) throws -> ModelFile {
    if kind == Assistant.kind {
      var assistant = try Assistant(file: self)
      assistant.threshold = threshold
      return assistant.file
    }
    var classifier = try TextClassifier(file: self)
    classifier.threshold = threshold
    return classifier.file
  }
}

extension Gazetteer {
  /// Loads a gazetteer's model file, or makes one from a file of terms.
  init(modelOrTermsAt path: String, in context: WorkflowContext) throws {
    if let file = path.hasSuffix(".glossa") ? try ModelFile(path: path) : try? ModelFile(path: path) {
      try self.init(file: file)
      return
    }
    let outcome = try GazetteerTrainer().outcome(
      on: Corpus(reading: [path], options: ReadingOptions(), in: context))
    context.relay(outcome)
    self = outcome.model
  }
}

extension TextEncoder {
  /// Loads a pretrained encoder, or else the default one, and says which it is.
  init(named name: String?, in context: WorkflowContext) throws {
    try self.init(pretrained: name ?? Self.defaultName, monitor: context.monitor)
    context.note("Encoder: \(description).")
  }

  /// The encoder with this name, or else a parent model's. One that was shrunk for the parent's texts is loaded
  /// again as it was published, if it can be.
  static func named(_ name: String?, orInherited inherited: TextEncoder?, in context: WorkflowContext) throws
    -> TextEncoder?
  {
    if let name { return try TextEncoder(named: name, in: context) }
    guard let inherited, inherited.isQuantized else { return inherited }
    var reason = "it came from a folder"
    do {
      if let revision = inherited.revision {
        return try TextEncoder(named: "\(inherited.name)@\(revision)", in: context)
      }
    } catch let error as GlossaError {
      reason = error.problem
    }
    context.warn(
      "shrunk_encoder",
      "The earlier model's encoder was shrunk, and is used as it is, since \(reason). To start from the whole one, give \(setting: "embedding")."
    )
    return inherited
  }
}
