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
    let watch = (trainer as? ClassifierTrainer).flatMap {
      $0.isLinear ? MemoryWatch($0) : nil
    }
    let sieve: Corpus<T.Model.Example>.Sieve? = watch.map { watch in
      { batch, _ in
        try (batch as? Corpus<LabeledText>).map(watch.add)
        return batch
      }
    }
    let splits = try readParts(for: trainer, sieve: { $0 == .test ? nil : sieve }) { _, corpus in
      context.noteReading(corpus.summary, warnings: corpus.warnings)
    }
    return try settingTestAside(splits, seed: trainer.seed)
  }

  /// Reads the training data and the parts that go with it, each through its sieve, and tells `found` of each.
  ///
  /// The part is `nil` for the training data.
  func readParts<T: Trainer>(
    for trainer: T, sieve: (ReadingOptions.Part?) throws -> Corpus<T.Model.Example>.Sieve?,
    found: (ReadingOptions.Part?, Corpus<T.Model.Example>) -> Void
  ) throws -> CorpusSplits<T.Model.Example> {
    var reading = reading
    reading.labelsAreNumbers = trainer.ordersLabels
    var ownParts: [ReadingOptions.Part] = validation == nil ? [.validation] : []
    if test == nil && testFraction == nil { ownParts.append(.test) }
    var splits = CorpusSplits<T.Model.Example>(training: Corpus([]))
    if !data.isEmpty || !trainer.learnsFromNames {
      splits = try CorpusSplits(
        contentsOf: data.map(URL.init(data:)), options: reading, parts: ownParts, sieve: sieve)
      found(nil, splits.training)
      if let corpus = splits.validation { found(.validation, corpus) }
      if let corpus = splits.test { found(.test, corpus) }
    }
    let training = splits.training
    func read(_ path: String, as part: ReadingOptions.Part) throws -> Corpus<T.Model.Example> {
      var options = reading.matching(training)
      options.part = part
      let corpus = try Corpus(contentsOf: [URL(data: path)], options: options, through: sieve(part))
      found(part, corpus)
      return corpus
    }
    if let validation { splits.validation = try read(validation, as: .validation) }
    if let test { splits.test = try read(test, as: .test) }
    if refits && splits.test == nil && testFraction == nil {
      throw GlossaError.badRequest(
        "\(setting: "refits") needs test data", remedy: "Add \(setting: "testFraction", "0.2").")
    }
    return splits
  }

  /// The same data, with ``testFraction`` of its training examples as the test part.
  func settingTestAside<Example>(_ given: CorpusSplits<Example>, seed: UInt64) throws -> CorpusSplits<Example>
  {
    guard let testFraction else { return given }
    let split = given.training.split(testFraction: testFraction, seed: seed)
    guard !split.test.isEmpty else {
      throw GlossaError(tooFew: split.training.count, toSetAside: testFraction, file: split.training.name)
    }
    var splits = given
    splits.training = split.training
    splits.test = split.test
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
}

extension GlossaError {
  init(tooFew count: Int, toSetAside fraction: Double, file: String) {
    self.init(
      "\(count.counted("example")) are too few to set \(fraction.asPercentage) aside",
      remedy: "Raise \(setting: "testFraction"), or leave it out.", file: file)
  }
}
