import Glossa

/// A classifier as a Core ML model, which an Apple app runs without any of Glossa.
///
/// The model's input, `features`, is the dictionary that `TextClassifier.features(of:)` gives for a text. Its
/// outputs are `label` and `probabilities`, calibrated as the classifier's are. It is for `MLModel`: `NLModel`
/// cannot load it.
///
/// ```swift
/// try CoreMLExport(classifier).write(to: URL(filePath: "Reviews.mlmodel"))
/// ```
public struct CoreMLExport: Sendable {
  /// Whether the input is just how often each word occurs, which an app can count by itself.
  public let takesWordCounts: Bool
  /// How many entries of the input the model reads. It ignores all others.
  public let featureCount: Int

  package let bytes: [UInt8]

  /// Converts a linear, naive Bayes or `mlp` classifier.
  ///
  /// - Throws: `GlossaError` for a transfer classifier, and for one that is too large for Core ML's format.
  public init(_ classifier: TextClassifier) throws {
    let network = try ExportedNetwork(classifier)
    takesWordCounts = classifier.scorer.features?.givesWordCounts == true
    featureCount = network.featureNames.count
    bytes =
      CoreMLPipeline(network: network, classifier: classifier, takesWordCounts: takesWordCounts).model.bytes
  }

  /// Converts the classifier that `file` holds.
  ///
  /// - Throws: `GlossaError`, with the reason and the alternative, for any model that has no Core ML form.
  public init(file: ModelFile) throws {
    guard file.kind == TextClassifier.kind else {
      throw GlossaError.cannotExport(
        file, "Core ML runs \(file.kind.withArticle) only in Create ML's own weights format, which is closed")
    }
    try self.init(TextClassifier(file: file))
  }

  /// The contents of an `.mlmodel` file.
  public var data: Data { Data(bytes) }

  /// Writes an `.mlmodel` file, whole or not at all.
  public func write(to url: URL) throws { try AtomicFile.write(bytes, to: url.path) }
}

extension GlossaError {
  static func cannotExport(_ file: ModelFile, _ reason: String, or alternative: Message? = nil) -> GlossaError
  {
    let ending: Message = alternative.map { ", or \($0)." } ?? "."
    return GlossaError(
      "this model cannot be exported: " + reason,
      remedy: "Load the .glossa file in your app with the Glossa library" + ending, file: file.path,
      kind: .model)
  }
}
