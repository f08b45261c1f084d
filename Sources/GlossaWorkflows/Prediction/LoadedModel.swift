/// A model of any kind, made ready once to answer any number of requests.
enum LoadedModel: Sendable {
  case classifier(TextClassifier)
  /// A word tagger or a gazetteer.
  case tagger(any Tagger)
  case assistant(Assistant)
  case lemmatizer(Lemmatizer)

  init(_ file: ModelFile) throws {
    switch file.kind {
    case "tagger", "gazetteer": self = .tagger(try file.tagger())
    case Assistant.kind: self = .assistant(try Assistant(file: file))
    case "lemmatizer": self = .lemmatizer(try Lemmatizer(file: file))
    default: self = .classifier(try TextClassifier(file: file))
    }
  }
}
