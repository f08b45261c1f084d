/// Tells whether a new model is better than an old one, by a paired test on the same examples.
public struct ComparisonRequest: Sendable {
  /// The path of the model in use, or `builtin:` and the name of a ready-made one.
  public var old: String
  /// The model that may replace it.
  public var new: String
  /// Labelled data that neither learned from, where `-` is standard input.
  public var data: String
  /// Where to write a page to explore (`.html`) or a summary for a pull request (`.md`).
  public var report: String?
  /// Where to write every fixed or broken example, as `.csv`, `.tsv`, `.jsonl` or `.json`.
  public var changes: String?
  /// The metrics to judge a regression by. By default, the headline metric.
  public var metrics: [Metric] = []
  /// The greatest loss that is no regression, such as 0.01 for one point.
  public var tolerance = 0.0
  /// Whether the summary lists every label, however many there are.
  public var listsAllLabels = false
  /// What to assume about the data, where the readers should not guess.
  public var reading = ReadingOptions()

  /// Creates a request.
  public init(old: String, new: String, data: String) {
    self.old = old
    self.new = new
    self.data = data
  }

  /// Compares the models, and writes the report and the changes, both or neither.
  public func run(in context: WorkflowContext = WorkflowContext()) throws -> ComparisonResult {
    if let report { _ = try ReportFormat(path: report) }
    try OutputGuard(data: [data], reading: reading, resources: [old, new]).check([report, changes])
    let oldFile = try ModelFile(named: old)
    let newFile = try ModelFile(named: new)
    guard oldFile.kind == newFile.kind else {
      throw GlossaError(
        "\(old) is \(oldFile.kind.withArticle), but \(new) is \(newFile.kind.withArticle)",
        remedy: "Compare two models of one kind, or measure each with \(setting: "evaluate").", kind: .model)
    }
    return try compare(oldFile.evaluableModel(), with: newFile, in: context)
  }

  private func compare<Model: Evaluable & StoredModel>(
    _ oldModel: Model, with file: ModelFile, in context: WorkflowContext
  ) throws -> ComparisonResult {
    let newModel = try Model(file: file)
    let changeFile = try changes.map {
      try MistakeFile(url: URL(filePath: $0), of: Model.Example.self, ofChanges: true)
    }
    var options = reading.forMeasuring(newModel)
    options.knownLabels += oldModel.labels
    let stream = try ExampleStream<Model.Example>(contentsOf: URL(data: data), options: options)
    context.noteReading(stream.summary)
    var fingerprint = DataFingerprint()
    func nextBatch() throws -> Corpus<Model.Example>? {
      try context.reportReading(stream.fractionRead)
      let batch = try stream.nextBatch()
      if let batch { fingerprint.add(batch) }
      return batch
    }
    let comparison = try Comparison(old: oldModel, new: newModel, nextBatch: nextBatch) {
      try changeFile?.append($0)
    }
    for (name, file, scorecard) in [(old, oldModel.file, comparison.old), (new, file, comparison.new)] {
      if let warning = scorecard.unknownLabelWarning { context.warn("unknown_label", "\(name): \(warning)") }
      if let warning = fingerprint.warning(ifTrainingDataOf: file) {
        context.warn("training_data", "\(name): \(warning)")
      }
    }
    context.warn(stream.warnings)

    let regressions = try comparison.regressions(in: metrics, tolerance: tolerance)
    let title = [old, new].map { URL(filePath: $0).lastPathComponent }.joined(separator: " → ")
    let page = ComparisonReport(
      comparison, old: oldModel, new: newModel, title: title, source: data == "-" ? "standard input" : data)
    let result = ComparisonResult(
      comparison: comparison, regressions: regressions, report: page, request: self)
    let reportFile = try report.map { path in
      let text = try ReportFormat(path: path) == .html ? page.html : result.markdown
      return try AtomicFile(path: path, holding: Array(text.utf8))
    }
    try AtomicFile.commit(together: [changeFile?.staged(), reportFile].compactMap { $0 })
    if let changeFile, let changes {
      context.note("Wrote \(changeFile.count.counted("change")) to \(changes)")
    }
    return result
  }
}
