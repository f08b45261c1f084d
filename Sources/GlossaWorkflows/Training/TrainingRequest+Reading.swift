extension TrainingRequest {
  /// This request, reading the columns that `parent` learned from wherever the data has them and no others are named.
  func preferringColumns(of parent: ModelFile?) -> TrainingRequest {
    guard let parent else { return self }
    var request = self
    request.reading.preferredLabelColumn = parent.training.labelColumn
    if reading.preferredTextColumns.isEmpty { request.reading.preferredTextColumns = parent.textColumns }
    return request
  }

  /// Reads the examples to train on, to choose settings on and to measure on, and says what was found.
  func readSplits<T: Trainer>(for trainer: T, in context: WorkflowContext) throws -> CorpusSplits<
    T.Model.Example
  > {
    var reading = reading
    reading.labelsAreNumbers = trainer.ordersLabels
    var ownParts: [ReadingOptions.Part] = validation == nil ? [.validation] : []
    if test == nil && testFraction == nil { ownParts.append(.test) }
    let hasNamesAlone = data.isEmpty && trainer.learnsFromNames
    var splits: CorpusSplits<T.Model.Example> =
      hasNamesAlone
      ? CorpusSplits(training: Corpus([]))
      : try CorpusSplits(contentsOf: data.map(URL.init(data:)), options: reading, parts: ownParts)
    for case let corpus? in [splits.training, splits.validation, splits.test] where !hasNamesAlone {
      context.noteReading(corpus.summary, warnings: corpus.warnings)
    }
    if let validation {
      splits.validation = try read(
        validation, as: .validation, with: reading.matching(splits.training), in: context)
    }
    if let test {
      splits.test = try read(test, as: .test, with: reading.matching(splits.training), in: context)
    }
    if let testFraction {
      let split = splits.training.split(testFraction: testFraction, seed: trainer.seed)
      guard !split.test.isEmpty else {
        throw GlossaError(
          "\(split.training.count.counted("example")) are too few to set \(testFraction.asPercentage) aside",
          remedy: "Raise \(setting: "testFraction"), or leave it out.", file: split.training.name)
      }
      splits.training = split.training
      splits.test = split.test
    }
    if refits && splits.test == nil {
      throw GlossaError.badRequest(
        "\(setting: "refits") needs test data", remedy: "Add \(setting: "testFraction", "0.2").")
    }
    return splits
  }

  /// Warns of the problems of training data that matter, and throws if no classifier could learn from it.
  func audit<T: Trainer>(_ splits: CorpusSplits<T.Model.Example>, for trainer: T, in context: WorkflowContext)
    throws
  {
    // Beside their names, labels may have any number of examples.
    guard !trainer.learnsFromNames else { return }
    let training = try trainer.withFinalLabels(splits.training)
    let test =
      testFraction != nil
      ? nil : try splits.test.map { try trainer.withFinalLabels($0, for: splits.training) }
    let found =
      if let utterances = training as? Corpus<Utterance> {
        try problems(of: utterances.intents, test: (test as? Corpus<Utterance>)?.intents, in: context)
      } else {
        try problems(of: training, test: test, in: context)
      }
    context.warn(found.filter { $0.kind != "ratings" || !trainer.ordersLabels })
  }

  private func problems<Example>(
    of training: Corpus<Example>, test: Corpus<Example>?, in context: WorkflowContext
  )
    throws -> [DataWarning]
  {
    try (training as? Corpus<LabeledText>)?.checkTrainable()
    return context.isListening ? CorpusAudit(training, test: test, seekingCopies: false).seriousProblems : []
  }

  private func read<Example>(
    _ path: String, as part: ReadingOptions.Part, with reading: ReadingOptions,
    in context: WorkflowContext
  ) throws -> Corpus<Example> {
    var options = reading
    options.part = part
    return try Corpus(reading: [path], options: options, in: context)
  }
}
