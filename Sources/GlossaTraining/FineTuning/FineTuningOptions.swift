import Glossa

/// How an encoder is fine-tuned. Training chooses whatever is nil.
public struct FineTuningOptions: Sendable, Hashable, Codable {
  /// How many of the encoder's top layers are trained.
  public var tunedLayers: Int?
  /// Adam's largest step size for those layers.
  public var learningRate: Double?
  /// The most passes to make over the examples.
  public var epochs: Int?
  /// The time that training should take at most. Such a run is not repeatable.
  public var seconds: Double?

  /// The algorithm's name, as model files record it.
  package static let algorithmName = "finetune"

  /// Creates options that leave every choice to training.
  public init(seconds: Double? = nil) { self.seconds = seconds }

  /// The options that a model was fine-tuned with, but for the time; nil if it was trained otherwise.
  package init?(recordedIn file: ModelFile) {
    guard file.training.algorithm == Self.algorithmName else { return nil }
    self = (try? file.training.options["fine_tuning"]?.decoded(as: Self.self)) ?? Self()
    seconds = nil
  }

  /// The lower layers know words and grammar, which a task changes little, and leaving them frozen halves the work.
  func tunedLayerCount(of layerCount: Int) -> Int { tunedLayers ?? (layerCount + 1) / 2 }

  /// Marks a record as that of fine-tuning with these options.
  func mark(_ record: inout TrainingRecord, chosen: FineTuningChoice?) throws {
    record.algorithm = Self.algorithmName
    record.options["fine_tuning"] = try JSONValue(encoding: self)
    record.recipe["fine_tuning"] = try chosen.map { try JSONValue(encoding: $0) }
    guard let chosen else { return }
    record.summary += ", with \(chosen.summary)"
  }

  /// Returns `encoder`, once these options and a trainer's own are found to suit it.
  func checked(_ encoder: TextEncoder?, tuning: Tuning?) throws -> TunableEncoder {
    func refusal(_ problem: String, _ remedy: Message) -> GlossaError {
      GlossaError(problem, remedy: remedy, kind: .option)
    }
    guard let tunable = encoder.flatMap(TunableEncoder.init) else {
      throw refusal(
        encoder.map { "\($0.name) has no layers to fine-tune" } ?? "fine-tuning needs a pretrained encoder",
        "Give a transformer, or learn from word vectors with \(setting: "algorithm", "transfer").")
    }
    if let tunedLayers, !(1...tunable.whole.layerCount).contains(tunedLayers) {
      throw refusal(
        "the encoder has \(tunable.whole.layerCount.counted("layer")), so \(tunedLayers) cannot be tuned",
        "Change \(setting: "tunedLayers"), or leave it out.")
    }
    if let learningRate, !(1e-6...1).contains(learningRate) {
      throw refusal("the learning rate is out of range", "Give one from 0.000001 to 1.")
    }
    if let epochs, !(1...10_000).contains(epochs) {
      throw refusal("the number of epochs is out of range", "Give one from 1 to 10,000.")
    }
    if let seconds, !(seconds > 0 && seconds.isFinite) {
      throw refusal("the time for training must be more than none", "Change \(setting: "seconds").")
    }
    if tuning != nil {
      throw refusal("fine-tuning chooses its own settings", "Leave out \(setting: "tuning").")
    }
    return tunable
  }
}
