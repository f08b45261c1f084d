import CBuiltinModels
import Glossa

/// One of the model files that are linked into every program that uses this module.
///
/// ```swift
/// let tagger = try WordTagger(builtin: .entities)
/// ```
public struct BuiltinModel: Sendable {
  /// What follows `builtin:` on the command line.
  public let name: String
  private let bytes: @Sendable () -> GlossaModelBytes
  private let loaded = Locked<ModelFile?>(nil)

  /// A `TextClassifier` whose labels are languages. ``LanguageRecognizer`` runs it.
  public static let language = BuiltinModel(name: "language") { glossa_model_language() }
  /// A `WordTagger` of Universal Dependencies' parts of speech, for English and Spanish.
  public static let partsOfSpeech = BuiltinModel(name: "pos") { glossa_model_pos() }
  /// A `Lemmatizer` for English and Spanish.
  public static let lemmas = BuiltinModel(name: "lemma") { glossa_model_lemma() }
  /// A `WordTagger` of the names of people (`PER`), places (`LOC`) and organizations (`ORG`) in English.
  public static let entities = BuiltinModel(name: "entities") { glossa_model_entities() }
  /// A `TextClassifier` of English as `negative`, `neutral` or `positive`. ``SentimentAnalyzer`` runs it.
  public static let sentiment = BuiltinModel(name: "sentiment") { glossa_model_sentiment() }
  /// The same as ``entities``, for Spanish and Portuguese.
  public static let spanishAndPortugueseEntities = BuiltinModel(name: "entities-es-pt") {
    glossa_model_entities_es_pt()
  }
  /// The same as ``sentiment``, for Spanish.
  public static let spanishSentiment = BuiltinModel(name: "sentiment-es") { glossa_model_sentiment_es() }

  /// Every ready-made model.
  public static var all: [BuiltinModel] {
    [language, partsOfSpeech, lemmas, entities, sentiment, spanishAndPortugueseEntities, spanishSentiment]
  }

  package static let prefix = "builtin:"

  /// Returns the model's file, with its credits, licence and measured figures in its metadata.
  ///
  /// Nothing is read before the first call, and the weights are never copied.
  public func file() throws -> ModelFile {
    try loaded.withLock { loaded in
      if let loaded { return loaded }
      let bytes = bytes()
      let file = try ModelFile(
        bytes: StoredArray(UnsafeBufferPointer(start: bytes.start, count: bytes.count), owner: nil),
        path: Self.prefix + name)
      loaded = file
      return file
    }
  }
}

extension StoredModel {
  /// Loads a ready-made model.
  ///
  /// - Throws: `GlossaError` if it is another kind of model.
  public init(builtin model: BuiltinModel) throws { try self.init(file: model.file()) }
}

extension ModelFile {
  /// Opens what a command line calls a model: `builtin:NAME`, or a path.
  ///
  /// - Parameter mapping: Whether a file is mapped rather than copied, which suits only a short run.
  package init(named name: String, mapping: Bool = false) throws {
    guard name.hasPrefix(BuiltinModel.prefix) else {
      self = try mapping ? ModelFile(mapping: name) : ModelFile(path: name)
      return
    }
    let names = BuiltinModel.all.map { BuiltinModel.prefix + $0.name }
    guard let index = names.firstIndex(of: name) else {
      throw GlossaError(
        "there is no ready-made model \(name.quoted())", remedy: "Choose \(names.listed(conjunction: "or")).",
        kind: .model)
    }
    self = try BuiltinModel.all[index].file()
  }
}
