/// Runs one ``PartitionStep`` on blocks in files. It serves the Python package's Spark module.
package struct PartitionStepRequest {
  package struct Result: WorkflowResult {
    /// How many blocks were written.
    let outputCount: Int

    package var json: String { (["output_count": JSONValue(outputCount)] as JSONValue).text() }
  }

  let step: PartitionStep
  /// The paths of the blocks that the step takes.
  let inputs: [String]
  /// Where to write the blocks that it gives, as `0`, `1` and so on.
  let folder: String
  /// The partition that it works on, if any.
  var partition = 0

  // For the first step and the last.
  var partitionCount = 1
  var settings = ClassifierSettings()
  /// The model's path, metadata, language and seed, and the names of its columns.
  var training = TrainingRequest(data: [])

  func run(in context: WorkflowContext) throws -> Result {
    let outputs =
      step == .start
      ? [try PartitionStep.plan(for: trainer(in: context), partitionCount: partitionCount)]
      : try step.outputs(from: blocks(), partition: partition, monitor: context.monitor)
    for (index, block) in outputs.enumerated() {
      // These last for a moment, so they are not worth the wait for the disk that an `AtomicFile` makes.
      let path = "\(folder)/\(index)"
      let descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0o600)
      guard descriptor >= 0 else { throw GlossaError.cannot("write", path) }
      defer { close(descriptor) }
      let code = block.withUnsafeBytes { writeAll($0, to: descriptor) }
      if code != 0 { throw GlossaError.cannot("write", path, code: code) }
    }
    return Result(outputCount: outputs.count)
  }

  /// Runs the last step, and writes the model.
  func finish(in caller: WorkflowContext) throws -> TrainingResult {
    let warnings = WarningRecord()
    let context = caller.recording(to: warnings)
    let outcome = try PartitionStep.outcome(
      of: blocks(), by: trainer(in: context), textColumns: training.reading.textColumns)
    context.relay(outcome)
    var result = TrainingResult(output: training.output, file: outcome.model.file)
    result.validation = outcome.validation?.scorecard
    result.isRefitted = true
    return try training.saved(result, warnings: warnings, in: context)
  }

  private func blocks() throws -> [StoredArray<UInt8>] { try inputs.map { try MappedFile.bytes(at: $0) } }

  private func trainer(in context: WorkflowContext) throws -> ClassifierTrainer {
    func refusal(_ option: Message) -> GlossaError {
      .badRequest(
        "\(option) does not apply to training over partitions, which fits a linear SVM",
        remedy: "Leave it out, or train on one machine.")
    }
    try training.checkOutputs(resources: settings.resources)
    if settings.maximumMemory != nil { throw refusal("\(setting: "maximumMemory")") }
    var trainer = try settings.linearTrainer(language: training.language, in: context, refusal: refusal)
    guard [.auto, .supportVectorMachine].contains(trainer.algorithm) else {
      throw refusal("\(setting: "algorithm", trainer.algorithm.rawValue)")
    }
    if trainer.maximumSize != nil { throw refusal("\(setting: "maximumSize")") }
    if trainer.lemmatizer != nil { throw refusal("\(setting: "lemmatizer")") }
    trainer.seed = training.seed ?? trainer.seed
    trainer.language = training.language ?? trainer.language
    return trainer
  }
}
