/// A model of any kind, made ready once to answer any number of requests.
package enum LoadedModel: Sendable {
  case classifier(TextClassifier)
  /// A word tagger or a gazetteer.
  case tagger(any Tagger)
  case assistant(Assistant)
  case lemmatizer(Lemmatizer)

  package init(_ file: ModelFile) throws {
    switch file.kind {
    case "tagger", "gazetteer": self = .tagger(try file.tagger())
    case Assistant.kind: self = .assistant(try Assistant(file: file))
    case "lemmatizer": self = .lemmatizer(try Lemmatizer(file: file))
    default: self = .classifier(try TextClassifier(file: file))
    }
  }

  /// Writes the model's file, which may replace only another model.
  package func save(to path: String) throws {
    try OutputGuard().check(model: path)
    try file.write(toPath: path)
  }

  package var file: ModelFile {
    switch self {
    case .classifier(let model): model.file
    case .tagger(let model): model.file
    case .assistant(let model): model.file
    case .lemmatizer(let model): model.file
    }
  }
}
