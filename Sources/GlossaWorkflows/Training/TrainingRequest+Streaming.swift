extension TrainingRequest {
  /// Trains a linear classifier in at most `budget` bytes of memory.
  func train(_ settings: ClassifierSettings, within budget: Int, in caller: WorkflowContext) throws
    -> TrainingResult
  {
    let warnings = WarningRecord()
    let context = caller.recording(to: warnings)
    let trainer = try streamingTrainer(settings, in: context)
    // Reading starts threads, for which the room has allowed already, so it is not measured again.
    let room = SystemMemory.room
    let data = try spool(for: trainer, budget: budget, in: context)
    var training = try SystemMemory.$assumedRoom.withValue(room) {
      try StreamedTraining(trainer, data: data, budget: budget, monitor: context.monitor)
    }
    if let threadCount = training.inMemoryThreadCount {
      var splits = CorpusSplits(training: try data.training.loaded())
      splits.validation = try data.validation?.loaded()
      splits.test = try data.test?.loaded()
      return try withThreadLimit(min(threadCount, Parallel.threadCount)) {
        try train(trainer, on: settingTestAside(splits, seed: trainer.seed), warnings: warnings, in: context)
      }
    }
    context.note("To stay within \(budget.asFileSize), the examples wait in the temporary folder.")
    let result = try withThreadLimit(min(training.threadCount, Parallel.threadCount)) {
      try run(&training, on: data, in: context)
    }
    return try saved(result, warnings: warnings, in: context)
  }

  /// Refuses, before anything is loaded, whatever needs all the examples in memory.
  private func streamingTrainer(_ settings: ClassifierSettings, in context: WorkflowContext) throws
    -> ClassifierTrainer
  {
    func refusal(_ option: Message) -> GlossaError {
      .badRequest(
        "\(option) needs every example in memory, so it does not go with \(setting: "maximumMemory")",
        remedy: "Leave out one of them. The algorithms svm, maxent and naive-bayes can train from disk.")
    }
    if foldCount != nil { throw refusal("\(setting: "foldCount")") }
    if drawsLearningCurve { throw refusal("\(setting: "drawsLearningCurve")") }
    var trainer = try settings.linearTrainer(language: language, in: context, refusal: refusal)
    trainer.seed = seed ?? trainer.seed
    trainer.language = language ?? trainer.language
    return trainer
  }

  /// Reads every part of the data to disk.
  private func spool(for trainer: ClassifierTrainer, budget: Int, in context: WorkflowContext) throws
    -> StreamedTraining.Data
  {
    let before = SystemMemory.resident
    var data = StreamedTraining.Data(training: try SpooledCorpus())
    var spools: [ReadingOptions.Part?: SpooledCorpus] = [nil: data.training]
    func sieve(for part: ReadingOptions.Part?) throws -> Corpus<LabeledText>.Sieve? {
      let spool = try spools[part] ?? SpooledCorpus()
      spools[part] = spool
      return { batch, fractionRead in
        try context.reportReading(fractionRead)
        return try spool.append(batch)
      }
    }
    let headers = try readParts(for: trainer, sieve: sieve) { part, header in
      spools[part]?.finish(header: header)
      context.noteReading(header.summary(exampleCount: spools[part]?.count ?? 0), warnings: header.warnings)
    }
    if headers.validation != nil { data.validation = spools[.validation] }
    if headers.test != nil { data.test = spools[.test] }
    if let before, let after = SystemMemory.resident, after.peak > before.peak,
      after.peak - before.now > max(budget, 48_000_000)
    {
      context.warn(
        "memory_exceeded",
        """
        reading the data took \(after.peak.asFileSize), which is more than \(setting: "maximumMemory") allows: some \
        formats are read whole. JSON Lines and CSV are not
        """)
    }
    return data
  }

  private func run(
    _ training: inout StreamedTraining, on data: StreamedTraining.Data, in context: WorkflowContext
  ) throws
    -> TrainingResult
  {
    if let testFraction, try training.setAside(testFraction: testFraction) == 0 {
      throw GlossaError(tooFew: data.training.count, toSetAside: testFraction, file: data.training.name)
    }
    if context.isListening {
      if let problems = try training.audit() {
        context.warn(problems)
      } else {
        context.note(
          "In this much memory the examples are too many to check for conflicting and rare labels.")
      }
    }
    var result = try measured(training, hasTest: data.test != nil || testFraction != nil, in: context)
    result.isRefitted = result.test == nil ? data.validation == nil : refits
    guard refits else { return result }
    // The first model makes way for the second.
    let test = result.file.training.test
    result.file.root = ModelComponent(kind: result.file.kind)
    try training.takeInTestExamples()
    result.file = try training.outcome().model.file
    result.file.training.test = test
    return result
  }

  private func measured(_ training: StreamedTraining, hasTest: Bool, in context: WorkflowContext) throws
    -> TrainingResult
  {
    let outcome = try training.outcome()
    context.relay(outcome)
    var result = TrainingResult(output: output, file: outcome.model.file)
    result.validation = outcome.validation?.scorecard
    guard hasTest else { return result }
    let measurement = try training.measure(outcome.model)
    if let overlap = measurement.overlap {
      result.isTestOverlapping = true
      result.testWithoutOverlap = measurement.withoutOverlap
      context.warn(
        of: overlap, part: measurement.sample == nil ? "test" : "sampled test",
        whole: measurement.sample ?? measurement.evaluation.scorecard,
        without: measurement.withoutOverlap)
    }
    let source = testFraction == nil ? "the test data" : "a test split of the data"
    result.record(
      test: measurement.evaluation, source: source + (refits ? ", before the model was refitted on it" : ""))
    return result
  }
}

extension ClassifierSettings {
  /// A trainer that can learn from a block of examples at a time.
  ///
  /// - Parameter refusal: The error for an option that needs them all.
  func linearTrainer(language: String?, in context: WorkflowContext, refusal: (Message) -> GlossaError) throws
    -> ClassifierTrainer
  {
    if labelNames != nil { throw refusal("\(setting: "labelNames")") }
    if !unlabeled.isEmpty { throw refusal("\(setting: "unlabeled")") }
    if fineTuning != nil { throw refusal("\(setting: "algorithm", "finetune")") }
    if algorithm == .transfer { throw refusal("\(setting: "algorithm", "transfer")") }
    if embedding != nil { throw refusal("\(setting: "embedding")") }
    if termWeight != nil { throw refusal("\(setting: "termWeight")") }
    let trainer = try trainer(
      parent: search.like.map { try ModelFile(named: $0) }, language: language, in: context)
    if let option = trainer.optionNeedingAllExamples { throw refusal(option) }
    return trainer
  }
}
