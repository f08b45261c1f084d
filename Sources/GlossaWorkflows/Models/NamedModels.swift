// The models that a request names beside its data.

extension ModelFile {
  /// The word tagger or gazetteer that this file holds.
  func tagger() throws -> any Tagger {
    try kind == "gazetteer" ? Gazetteer(file: self) : WordTagger(file: self)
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
}
