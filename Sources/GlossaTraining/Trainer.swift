import Glossa
import GlossaCorpora
import GlossaEvaluation

/// Options for training, and the way from examples to a model.
///
/// With one build on one kind of processor, the same examples, options and seed give the same model.
public protocol Trainer: Sendable {
  /// The kind of model that is made.
  associatedtype Model: StoredModel & Evaluable

  /// Decides how examples are shuffled and held out.
  var seed: UInt64 { get set }

  /// The language of the texts as a BCP 47 tag, which the model records.
  var language: String? { get set }

  /// Trains a model, and tells what was chosen and how well it did on held-out examples.
  ///
  /// - Parameters:
  ///   - corpus: The examples. The model learns from all of them.
  ///   - validation: Examples that only choose settings. Without them, parts of `corpus` are held out for that.
  ///     What the two share is left out of one of them, with a warning.
  ///   - monitor: Hears of progress, and can cancel.
  func outcome(
    on corpus: Corpus<Model.Example>, validation: Corpus<Model.Example>?, monitor: ProgressMonitor
  ) throws -> TrainingOutcome<Model>
}

extension Trainer {
  /// Trains a model, as ``outcome(on:validation:monitor:)`` does.
  public func train(
    on corpus: Corpus<Model.Example>, validation: Corpus<Model.Example>? = nil,
    monitor: ProgressMonitor = ProgressMonitor()
  ) throws -> Model {
    try outcome(on: corpus, validation: validation, monitor: monitor).model
  }
}

/// A trained model, with what training found out.
public struct TrainingOutcome<Model: StoredModel & Evaluable>: Sendable {
  /// The model.
  public let model: Model
  /// How the chosen settings did on held-out examples; nil if there were too few to hold any out.
  public let validation: Model.Result?
  /// What was detected or chosen, as sentences.
  public var notes: [String] { noteMessages.map(\.description) }
  /// What may make the model worse than it could be.
  public var warnings: [String] { (dataWarnings.map(\.wording) + warningMessages).map(\.description) }

  /// The notes and the warnings, before a front end has spelled the settings that they name.
  package let noteMessages: [Message]
  package let warningMessages: [Message]
  /// The warnings that have a kind and places.
  package let dataWarnings: [DataWarning]

  package init(
    model: Model, validation: Model.Result?, notes: [Message] = [], warnings: [Message] = [],
    dataWarnings: [DataWarning] = []
  ) {
    self.model = model
    self.validation = validation
    noteMessages = notes
    warningMessages = warnings
    self.dataWarnings = dataWarnings
  }
}

extension Corpus {
  /// Covers every text and answer, in order.
  var fingerprint: String {
    var fingerprint = DataFingerprint()
    fingerprint.add(self)
    return fingerprint.text
  }
}

extension GlossaError {
  /// The error for a model that no trainer can take its settings from.
  init(lackingSettings file: ModelFile) {
    self.init(
      file.training.algorithm == TrainingRecord.imported
        ? "the model was imported, and so has no settings of training"
        : "the model does not record settings that this version can train with",
      remedy: "Train without \(setting: "like").", file: file.path, kind: .model)
  }
}
