import Glossa

extension ModelFile {
  /// The model in this file, whichever kind it is.
  package func evaluableModel() throws -> any Evaluable & StoredModel {
    switch kind {
    case "tagger": try WordTagger(file: self)
    case "gazetteer": try Gazetteer(file: self)
    case "lemmatizer": try Lemmatizer(file: self)
    case Assistant.kind: try Assistant(file: self)
    default: try TextClassifier(file: self)
    }
  }
}
