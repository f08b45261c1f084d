/// Reads examples, trains a model, measures it, and writes it with its report.
///
/// ```swift
/// var request = TrainingRequest(data: ["reviews.csv"], output: "Sentiment.glossa")
/// request.testFraction = 0.2
/// let result = try request.run(ClassifierSettings())
/// ```
public struct TrainingRequest: Sendable {
  /// Files, folders or archives of examples, where `-` is standard input.
  public var data: [String]
  /// Where to write the model. With none, it is only returned.
  public var output: String?
  /// Examples to measure the finished model on.
  public var test: String?
  /// The share of ``data`` to set aside to measure on.
  public var testFraction: Double?
  /// Whether the model, once measured, is trained again on the test examples too.
  public var refits = false
  /// Examples to choose settings on, rather than a part of ``data``.
  public var validation: String?
  /// The texts' language, for the model to record. By default, the trainer's.
  public var language: String?
  /// Decides how examples are shuffled and held out. By default, the trainer's.
  public var seed: UInt64?
  /// Into how many folds to cut the examples for cross-validation, if any.
  public var foldCount: Int?
  /// Whether to train on ever less of the data, to tell whether more would help.
  public var drawsLearningCurve = false
  /// Where to write a page to explore (`.html`) or a summary for a pull request (`.md`).
  public var report: String?
  /// What the model file should say of itself.
  public var metadata = MetadataChanges()
  /// What to assume about the data, where the readers should not guess.
  public var reading = ReadingOptions()

  /// Creates a request that leaves all else to be detected or chosen.
  public init(data: [String], output: String? = nil) {
    self.data = data
    self.output = output
  }

  /// Trains a classifier.
  @discardableResult
  public func run(_ settings: ClassifierSettings, in context: WorkflowContext = WorkflowContext()) throws
    -> TrainingResult
  {
    try checkOutputs(resources: settings.resources)
    if let budget = settings.maximumMemory { return try train(settings, within: budget, in: context) }
    if let names = settings.labelNames { return try train(settings, namesAt: names, in: context) }
    guard settings.unlabeled.isEmpty else {
      throw GlossaError.badRequest(
        "\(setting: "unlabeled") is only for \(setting: "labelNames")",
        remedy: "Give a file with the labels' names too.")
    }
    let parent = try settings.search.parent()
    let request = preferringColumns(of: parent)
    if let trainer = try settings.fineTuningTrainer(parent: parent, language: language, in: context) {
      return try request.train(trainer, in: context)
    }
    return try request.train(settings.trainer(parent: parent, language: language, in: context), in: context)
  }

  /// Trains a word tagger.
  @discardableResult
  public func run(_ settings: TaggerSettings, in context: WorkflowContext = WorkflowContext()) throws
    -> TrainingResult
  {
    try checkOutputs(resources: settings.resources)
    let parent = try settings.search.parent()
    let request = preferringColumns(of: parent)
    if let trainer = try settings.fineTuningTrainer(parent: parent, in: context) {
      return try request.train(trainer, in: context)
    }
    return try request.train(settings.trainer(parent: parent, in: context), in: context)
  }

  /// Trains with a trainer that is already set up, such as a `LemmatizerTrainer`.
  @discardableResult
  public func run(_ trainer: some Trainer, in context: WorkflowContext = WorkflowContext()) throws
    -> TrainingResult
  {
    try checkOutputs(resources: [])
    return try train(trainer, in: context)
  }

  /// Makes a gazetteer of the terms in ``data``. Its ``test`` holds tagged sentences.
  @discardableResult
  public func run(_ trainer: GazetteerTrainer, in context: WorkflowContext = WorkflowContext()) throws
    -> TrainingResult
  {
    guard testFraction == nil, validation == nil, !refits, foldCount == nil, !drawsLearningCurve else {
      throw GlossaError.badRequest(
        "a gazetteer only finds the terms that it is given, so none can be held out",
        remedy: "To measure it, give tagged sentences with \(setting: "test").")
    }
    try checkOutputs(resources: [])
    return try makeGazetteer(trainer, in: context)
  }

  func checkOutputs(resources: [String?]) throws {
    if test != nil && testFraction != nil {
      throw GlossaError.badRequest(
        "there are both \(setting: "test") and \(setting: "testFraction")", remedy: "Give one or the other.")
    }
    if let report { _ = try ReportFormat(path: report) }
    try OutputGuard(data: data + [test, validation], reading: reading, resources: resources)
      .check([report], model: output)
  }
}
