extension TrainingRequest {
  /// Reads the data, runs the studies, trains, measures and saves.
  func train<T: Trainer>(_ given: T, warnings: WarningRecord = WarningRecord(), in caller: WorkflowContext)
    throws -> TrainingResult
  {
    let context = caller.recording(to: warnings)
    var trainer = given
    trainer.seed = seed ?? trainer.seed
    trainer.language = language ?? trainer.language
    return try train(trainer, on: readSplits(for: trainer, in: context), warnings: warnings, in: context)
  }

  /// The same, once the data is read. `context` records to `warnings` already.
  func train<T: Trainer>(
    _ given: T, on splits: CorpusSplits<T.Model.Example>, warnings: WarningRecord, in context: WorkflowContext
  ) throws -> TrainingResult {
    var trainer = given
    // The audit is about labels, and a lemmatizer has none: rare lemmas are no fault.
    if T.Model.self != Lemmatizer.self { try audit(splits, for: trainer, in: context) }
    trainer = try trainer.withEncoder(for: splits.training, in: context)

    let monitor = context.monitor
    let folds = try foldCount.map {
      try trainer.crossValidation(on: splits.training, foldCount: $0, monitor: monitor)
    }
    let curve =
      drawsLearningCurve
      ? try trainer.learningCurve(on: splits.training, test: splits.test, monitor: monitor) : nil
    let outcome = try trainer.outcome(on: splits.training, validation: splits.validation, monitor: monitor)
    context.relay(outcome)

    var result = TrainingResult(output: output, file: outcome.model.file)
    result.validation = outcome.validation?.scorecard
    result.learningCurve = curve
    result.isRefitted = splits.test == nil ? splits.validation == nil || folds != nil : refits
    if let test = splits.test {
      try monitor.report("Measuring")
      let evaluation = try outcome.model.evaluation(on: test)
      if testFraction == nil, case let overlap = Overlap(training: splits.training, heldOut: test),
        !overlap.isEmpty
      {
        result.isTestOverlapping = true
        result.testWithoutOverlap = try measure(
          outcome.model, on: test, without: overlap, whole: evaluation.scorecard, in: context)
      }
      var source = testFraction == nil ? "the test data" : "a test split of the data"
      if refits {
        let all = splits.training + test
        result.file = try trainer.train(on: all, validation: splits.validation, monitor: monitor).file
        source += ", before the model was refitted on it"
      }
      result.record(test: evaluation, source: source)
    }
    // The data may lack the column that a parent model learned from.
    result.file.training.labelColumn =
      reading.labelColumn ?? reading.preferredLabelColumn.map { splits.training.labelColumn ?? $0 }
    if let folds { result.record(folds) }
    if trainer.learnsFromNames, result.validation == nil, result.test == nil {
      context.warnOfNoAccuracy(exampleCount: splits.training.count)
    }
    return try saved(result, warnings: warnings, in: context)
  }

  /// Warns that test examples are in the training data too, and measures the model on the others, if any.
  private func measure<Model: Evaluable>(
    _ model: Model, on test: Corpus<Model.Example>, without overlap: Overlap, whole: Scorecard,
    in context: WorkflowContext
  ) throws -> Scorecard? {
    let others = test.subset(Set(test.indices).subtracting(overlap.heldOutRows).sorted())
    let scorecard = others.isEmpty ? nil : try model.evaluation(on: others).scorecard
    context.warn(of: overlap, part: "test", whole: whole, without: scorecard)
    return scorecard
  }

  func makeGazetteer(_ given: GazetteerTrainer, in caller: WorkflowContext) throws -> TrainingResult {
    let warnings = WarningRecord()
    let context = caller.recording(to: warnings)
    var trainer = given
    trainer.language = language ?? trainer.language
    let outcome = try trainer.outcome(on: Corpus(reading: data, options: reading.forTesting(), in: context))
    context.relay(outcome)
    var result = TrainingResult(output: output, file: outcome.model.file)
    result.file.training.labelColumn = reading.labelColumn
    if let test {
      let sentences = try Corpus<TaggedSentence>(reading: [test], options: reading.forOtherData, in: context)
      result.record(test: try outcome.model.evaluation(on: sentences), source: "the test data")
    }
    return try saved(result, warnings: warnings, in: context)
  }

  /// Gives the model its metadata, and writes it and its report, both or neither.
  func saved(_ unsaved: TrainingResult, warnings: WarningRecord, in context: WorkflowContext) throws
    -> TrainingResult
  {
    var result = unsaved
    metadata.apply(to: &result.file.metadata)
    var files: [AtomicFile] = []
    if let output {
      context.warnOfNamesake(of: result.file, at: output)
      files.append(try AtomicFile(path: output, holding: result.file.encoded()))
    }
    if let warning = result.test?.unknownLabelWarning { context.warn("unknown_label", "\(warning)") }
    let findings = try result.conclude(with: warnings, spelling: context.spelling)
    if let report { files.append(try findings.staged(at: report)) }
    try AtomicFile.commit(together: files)
    return result
  }
}

extension WorkflowContext {
  /// Warns that some examples that measure a model are in its training data too.
  func warn(of overlap: Overlap, part: String, whole: Scorecard, without: Scorecard?) {
    let consequence: Message =
      without.map { ": \(whole.headline.brief) with them, and \($0.headline.brief) without" }
      ?? ", so \(whole.headline.brief) says nothing of new texts"
    warn([overlap.warning(part: part, consequence: consequence)])
  }

  /// Warns if `file` is about to replace another model of the same version.
  func warnOfNamesake(of file: ModelFile, at path: String) {
    guard FileIdentity(path: path) != nil, path != "-", let old = try? ModelFile(path: path),
      old.metadata.version == file.metadata.version, old.fingerprint != file.fingerprint
    else { return }
    warn(
      "same_version",
      "\(path) held a different model that was also version \(old.metadata.version). Give \(setting: "modelVersion") to tell them apart."
    )
  }
}
