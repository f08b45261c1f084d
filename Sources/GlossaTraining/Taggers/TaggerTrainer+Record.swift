import Glossa

extension TaggerTrainer {
  /// The options, as a model file records them.
  struct Options: Codable {
    var algorithm: TaggerAlgorithm
    var scheme: TagScheme.Kind?
    var outsideTag: String?
    var passes: Int?
    var l1: Double?
    var l2: Double?
    var maximumSize: Int?
    var seed: UInt64
  }

  var options: Options {
    Options(
      algorithm: algorithm, scheme: schemeKind, outsideTag: outsideTag, passes: passCount, l1: l1, l2: l2,
      maximumSize: maximumSize, seed: seed)
  }

  /// Creates a trainer with the settings that `model` was given or tuned to, and its gazetteer and encoder.
  ///
  /// Its models record their parent.
  public init(like model: WordTagger) throws {
    let record = model.file.training
    guard let options = try? record.options.decoded(as: Options.self),
      let recipe = try? record.recipe.decoded(as: TaggerRecipe.self), recipe.isUsable
    else {
      throw GlossaError(lackingSettings: model.file)
    }
    self.init(algorithm: options.algorithm, language: model.file.language, seed: options.seed)
    schemeKind = options.scheme
    outsideTag = options.outsideTag
    passCount = options.passes
    l1 = options.l1
    l2 = options.l2
    maximumSize = options.maximumSize
    encoder = try TextEncoder.inherited(from: model.file)
    gazetteer = try model.gazetteerTerms.map { terms in
      let record = TrainingRecord(
        algorithm: "gazetteer", exampleCount: terms.count, labelCounts: [], dataFingerprint: "")
      return try Gazetteer(file: ModelFile(root: terms.component, labels: terms.labels, training: record))
    }
    parent = (model.file.fingerprint, recipe)
  }
}
