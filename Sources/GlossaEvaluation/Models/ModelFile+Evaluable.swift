import Glossa

extension ModelFile {
  /// The model in this file, whichever kind it is.
  package func evaluableModel() throws -> any Evaluable & StoredModel {
    try TextClassifier(file: self)
  }
}
