extension TrainingRequest {
  /// Trains a classifier from the names in a file, with any examples and any unlabelled texts.
  func train(_ settings: ClassifierSettings, namesAt path: String, in caller: WorkflowContext) throws
    -> TrainingResult
  {
    try checkSuitsNames(settings)
    let warnings = WarningRecord()
    let context = caller.recording(to: warnings)
    let names = try LabelNameFile(path: path, reading: reading, in: context).names
    var texts: [String] = []
    if !settings.unlabeled.isEmpty {
      let rows = try UnlabeledRows(settings.unlabeled, reading: unlabeledReading, in: context).rows
      texts = rows.map(\.text).filter { !$0.isBlank }
    }
    var transfer = settings
    transfer.algorithm = .transfer
    var trainer = try transfer.trainer(parent: nil, language: language, in: context)
    trainer.labelNames = names
    trainer.unlabeledTexts = texts
    if trainer.encoder == nil, data.isEmpty || !texts.isEmpty {
      // A name is too short to tell a language by.
      let evidence = texts.isEmpty ? [names.map(\.wording).joined(separator: ", ")] : texts
      trainer.encoder = try TextEncoder(suiting: evidence, language: language, in: context)
    }
    var request = self
    request.reading.knownLabels += names.map(\.label)
    do {
      return try request.train(trainer, warnings: warnings, in: caller)
    } catch var error as GlossaError
      where error.settings.contains("labelColumn") || error.settings.contains("format")
    {
      error.advice = error.advice.map { "\($0) Texts without labels go to \(setting: "unlabeled")." }
      throw error
    }
  }

  /// How the unlabelled texts are read: as the examples are, but for all that concerns labels.
  private var unlabeledReading: ReadingOptions {
    var options = reading
    options.labelColumn = nil
    options.groupColumn = nil
    options.includedLabels = []
    options.excludedLabels = []
    return options
  }

  private func checkSuitsNames(_ settings: ClassifierSettings) throws {
    if settings.fineTuning != nil || settings.algorithm ?? .transfer != .transfer
      || settings.search.like != nil
    {
      throw GlossaError.badRequest(
        "\(setting: "labelNames") trains in a way of its own, on a pretrained encoder",
        remedy: "Leave out \(setting: settings.search.like == nil ? "algorithm" : "like").")
    }
    guard data.isEmpty else { return }
    let needs: [(isAsked: Bool, setting: Message)] = [
      (testFraction != nil, "\(setting: "testFraction")"), (validation != nil, "\(setting: "validation")"),
      (foldCount != nil, "\(setting: "foldCount")"), (drawsLearningCurve, "\(setting: "drawsLearningCurve")"),
    ]
    if let need = needs.first(where: \.isAsked) {
      throw GlossaError.badRequest(
        "\(need.setting) needs labelled examples to train on",
        remedy: "To measure a model of names alone, give labelled texts with \(setting: "test").")
    }
  }
}

extension Trainer {
  var learnsFromNames: Bool { (self as? ClassifierTrainer)?.labelNames.isEmpty == false }
}

extension WorkflowContext {
  /// Says that a model of label names has no figure, and how to get one.
  func warnOfNoAccuracy(exampleCount: Int) {
    let cause = exampleCount == 0 ? "no labelled text was given" : "the examples are too few to hold any out"
    warn(
      "unmeasured",
      """
      the model's accuracy is unknown, since \(cause). To measure it, draw 100 texts or more with \
      \(setting: "SelectionRequest") and \(setting: "isRandom"), label them, and give them to \(setting: "evaluate")
      """)
  }
}
