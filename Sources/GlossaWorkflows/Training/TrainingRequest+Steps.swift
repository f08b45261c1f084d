extension TrainingRequest {
  /// Reads the data, runs the studies, trains, measures and saves.
  func train<T: Trainer>(_ given: T, in context: WorkflowContext) throws -> TrainingResult {
    var trainer = given
    trainer.seed = seed ?? trainer.seed
    trainer.language = language ?? trainer.language
    let splits: CorpusSplits<T.Model.Example> = try readSplits(seed: trainer.seed, in: context)
    // The audit is about labels, and a lemmatizer has none: rare lemmas are no fault.
    if T.Model.self != Lemmatizer.self { try audit(splits, in: context) }
    trainer = try trainer.withDefaultEncoder(for: splits.training, in: context)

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
      var source = testFraction == nil ? "the test data" : "a test split of the data"
      if refits {
        let all = splits.training + test
        result.file = try trainer.train(on: all, validation: splits.validation, monitor: monitor).file
        source += ", before the model was refitted on it"
      }
      result.record(test: evaluation, source: source)
    }
    if let folds { result.record(folds) }
    return try saved(result, in: context)
  }

  func makeGazetteer(_ given: GazetteerTrainer, in context: WorkflowContext) throws -> TrainingResult {
    var trainer = given
    trainer.language = language ?? trainer.language
    let outcome = try trainer.outcome(on: Corpus(reading: data, options: reading.forTesting(), in: context))
    context.relay(outcome)
    var result = TrainingResult(output: output, file: outcome.model.file)
    if let test {
      let sentences = try Corpus<TaggedSentence>(reading: [test], options: reading.forOtherData, in: context)
      result.record(test: try outcome.model.evaluation(on: sentences), source: "the test data")
    }
    return try saved(result, in: context)
  }

  /// Gives the model its metadata, and writes it and its report, both or neither.
  private func saved(_ unsaved: TrainingResult, in context: WorkflowContext) throws -> TrainingResult {
    var result = unsaved
    metadata.apply(to: &result.file.metadata)
    var files: [AtomicFile] = []
    if let output {
      warnOfNamesake(of: result.file, at: output, in: context)
      files.append(try AtomicFile(path: output, holding: result.file.encoded()))
    }
    if let report { files.append(try result.report().staged(at: report)) }
    try AtomicFile.commit(together: files)
    if let warning = result.test?.unknownLabelWarning { context.warn("unknown_label", "\(warning)") }
    return result
  }

  private func warnOfNamesake(of file: ModelFile, at path: String, in context: WorkflowContext) {
    guard FileIdentity(path: path) != nil, path != "-", let old = try? ModelFile(path: path),
      old.metadata.version == file.metadata.version, old.fingerprint != file.fingerprint
    else { return }
    context.warn(
      "same_version",
      "\(path) held a different model that was also version \(old.metadata.version). Give \(setting: "modelVersion") to tell them apart."
    )
  }
}
