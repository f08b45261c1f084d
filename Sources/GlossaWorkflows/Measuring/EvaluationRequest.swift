/// Measures a model on labelled data, which is streamed, and so may be of any size.
public struct EvaluationRequest: Sendable {
  /// The model's path, or `builtin:` and the name of a ready-made one.
  public var model: String
  /// Labelled data that the model did not learn from, where `-` is standard input.
  public var data: String
  /// Where to write a page to explore (`.html`) or a summary for a pull request (`.md`).
  public var report: String?
  /// Where to write every mistake, as `.csv`, `.tsv`, `.jsonl` or `.json`.
  public var errors: String?
  /// What the model must reach to be released.
  public var requirements: [Requirement] = []
  /// A precision for which to name the lowest threshold.
  public var precision: Double?
  /// A probability below which a classifier abstains, in place of its own.
  public var threshold: Double?
  /// What to assume about the data, where the readers should not guess.
  public var reading = ReadingOptions()

  /// Creates a request.
  public init(model: String, data: String) {
    self.model = model
    self.data = data
  }

  /// Measures the model, and writes the report and the mistakes, both or neither.
  public func run(in context: WorkflowContext = WorkflowContext()) throws -> EvaluationResult {
    if let report { _ = try ReportFormat(path: report) }
    try OutputGuard(data: [data], reading: reading, resources: [model]).check([report, errors])
    return try measure(loadModel(), in: context)
  }

  private func loadModel() throws -> any Evaluable & StoredModel {
    let file = try ModelFile(named: model)
    guard let threshold else { return try file.evaluableModel() }
    guard [TextClassifier.kind, Assistant.kind].contains(file.kind) else {
      throw GlossaError.badRequest(
        "\(setting: "threshold") is for classifiers, and this model is a \(file.kind)",
        remedy: "Use \(setting: "precision") to find a threshold for its answers.")
    }
    return try file.abstaining(below: threshold).evaluableModel()
  }

  private func measure<Model: Evaluable & StoredModel>(_ loaded: Model, in caller: WorkflowContext) throws
    -> EvaluationResult
  {
    let warnings = WarningRecord()
    let context = caller.recording(to: warnings)
    let mistakes = try errors.map { try MistakeFile(url: URL(filePath: $0), of: Model.Example.self) }
    let options = reading.forMeasuring(loaded)
    let stream = try ExampleStream<Model.Example>(contentsOf: URL(data: data), options: options)
    context.noteReading(stream.summary)
    var evaluation = loaded.emptyEvaluation
    var fingerprint = DataFingerprint()
    var sample = GroupSample<Model.Example, JudgedExample>()
    while let batch = try stream.nextBatch() {
      let answers = try loaded.judge(batch, into: &evaluation)
      try mistakes?.append(answers)
      fingerprint.add(batch)
      sample.add(batch, answers: answers)
      try context.reportReading(stream.fractionRead)
    }
    evaluation.countGroups(in: sample)
    context.warn(stream.warnings)
    if let warning = fingerprint.warning(ifTrainingDataOf: loaded.file) {
      context.warn("training_data", "\(warning)")
    }

    let source = data == "-" ? "standard input" : data
    var findings = Report(
      evaluation, of: loaded, title: URL(filePath: model).lastPathComponent, source: source)
    findings.verdicts = try requirements.map { try $0.verdict(on: evaluation) }
    findings.wantedPrecision = precision
    findings.cautions = warnings.cautions
    findings.spelling = context.spelling
    try AtomicFile.commit(together: [mistakes?.staged(), report.map(findings.staged)].compactMap { $0 })
    if let mistakes, let errors { context.note("Wrote \(mistakes.count.counted("mistake")) to \(errors)") }
    if let warning = findings.scorecard.unknownLabelWarning {
      context.warn(
        "unknown_label",
        "\(warning). \(setting: "labelMap") renames a label, and \(setting: "excludedLabels") leaves it out.")
    }
    return EvaluationResult(report: findings, warnings: warnings.all(after: findings))
  }
}
