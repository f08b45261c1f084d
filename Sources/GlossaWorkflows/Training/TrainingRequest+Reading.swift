extension TrainingRequest {
  /// Reads the examples to train on, to choose settings on and to measure on, and says what was found.
  func readSplits<Example>(seed: UInt64, in context: WorkflowContext) throws -> CorpusSplits<Example> {
    var ownParts: [ReadingOptions.Part] = validation == nil ? [.validation] : []
    if test == nil && testFraction == nil { ownParts.append(.test) }
    var splits = try CorpusSplits<Example>(
      contentsOf: data.map(URL.init(data:)), options: reading, parts: ownParts)
    for case let corpus? in [splits.training, splits.validation, splits.test] {
      context.noteReading(corpus.summary, warnings: corpus.warnings)
    }
    if let validation {
      splits.validation = try read(validation, as: .validation, matching: splits.training, in: context)
    }
    if let test { splits.test = try read(test, as: .test, matching: splits.training, in: context) }
    if let testFraction {
      let split = splits.training.split(testFraction: testFraction, seed: seed)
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
  func audit<Example>(_ splits: CorpusSplits<Example>, in context: WorkflowContext) throws {
    try (splits.training as? Corpus<LabeledText>)?.checkTrainable()
    guard context.isListening else { return }
    context.warn(CorpusAudit(splits.training, test: testFraction == nil ? splits.test : nil).seriousProblems)
  }

  private func read<Example>(
    _ path: String, as part: ReadingOptions.Part, matching training: Corpus<Example>,
    in context: WorkflowContext
  ) throws -> Corpus<Example> {
    var options = reading.matching(training)
    options.part = part
    return try Corpus(reading: [path], options: options, in: context)
  }
}
