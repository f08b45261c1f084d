/// Tells whether new, unlabelled texts have changed from those that a model learned from.
///
/// ```swift
/// let result = try DriftRequest(model: "Intents.glossa", data: "last-week.csv").run()
/// if result.drift.isDrifted { print(result.drift.newTerms.map(\.term)) }
/// ```
public struct DriftRequest: Sendable {
  /// Of more texts than this, a random sample is compared.
  private static let mostTexts = 10_000
  private static let mostBytes = 50_000_000

  /// The path of a classifier, a tagger or an assistant, or `builtin:` and the name of a ready-made one.
  public var model: String
  /// The new texts, where `-` is standard input. They are streamed, and so may be of any number.
  public var data: String
  /// Texts to compare with, in place of the summary that the model's file keeps.
  public var reference: String?
  /// Where to write a page to explore (`.html`) or a summary for a pull request (`.md`).
  public var report: String?
  /// What to assume about the data, where the readers should not guess.
  public var reading = ReadingOptions()

  /// Creates a request.
  public init(model: String, data: String) {
    self.model = model
    self.data = data
  }

  /// Compares the texts, and writes the report. Drift is part of the result, not an error.
  public func run(in caller: WorkflowContext = WorkflowContext()) throws -> DriftResult {
    let format = try report.map(ReportFormat.init(path:))
    try OutputGuard(data: [data, reference], reading: reading, resources: [model]).check([report])
    let warnings = WarningRecord()
    let context = caller.recording(to: warnings)
    let file = try ModelFile(named: model)
    let detector =
      try reference.map { path in
        let texts = try sample(at: path, part: .training, for: file, in: context)
        return try DriftDetector(file: file, reference: texts, monitor: context.monitor)
      } ?? DriftDetector(file: file)
    let drift = try detector.drift(
      of: sample(at: data, part: .test, for: file, in: context), monitor: context.monitor)
    warn(of: drift, model: file, in: context)

    if let report {
      // A report escapes the marks that set a command off in a terminal.
      let spelling: Message.Spelling = { [plain = context.spelling] in plain($0, $1).filter { $0 != "`" } }
      let page = DriftPage(
        drift, title: URL(filePath: model).lastPathComponent, source: data == "-" ? "standard input" : data,
        spelling: spelling)
      let text = format == .html ? page.html : drift.passages(spelling: spelling).markdown + "\n"
      try AtomicFile.write(Array(text.utf8), to: report)
    }
    return DriftResult(drift: drift, warnings: warnings.given)
  }

  /// Every text, or if they are very many a random sample that is taken in one pass.
  private func sample(
    at path: String, part: ReadingOptions.Part, for file: ModelFile, in context: WorkflowContext
  )
    throws -> [String]
  {
    var options = reading.forTesting(textColumns: file.textColumns)
    options.part = part
    let stream = try RowStream(contentsOf: URL(data: path), options: options)
    context.noteReading(stream.summary)
    var generator = SeededGenerator(seed: 0)
    var texts: [String] = []
    var count = 0
    var blankCount = 0
    var byteCount = 0
    var fingerprint = DataFingerprint()
    while let rows = try stream.nextBatch() {
      try context.reportReading(stream.fractionRead)
      fingerprint.add(Corpus(rows.map { LabeledText($0) }))
      for row in rows where row.error == nil {
        guard !row.text.isBlank else {
          blankCount += 1
          continue
        }
        count += 1
        if texts.count < Self.mostTexts, byteCount < Self.mostBytes {
          texts.append(row.text)
          byteCount += row.text.utf8.count
        } else if case let place = generator.integer(below: count), place < texts.count {
          texts[place] = row.text
        }
      }
    }
    context.warn(stream.warnings)
    guard !texts.isEmpty else {
      throw GlossaError(
        "there are no texts in it", remedy: "Check that it is the right file, and \(setting: "textColumns").",
        file: path == "-" ? "standard input" : path)
    }
    if part == .test, let warning = fingerprint.warning(ifTrainingDataOf: file) {
      context.warn("training_data", "\(warning)")
    }
    if blankCount > 0 { context.warn("missing_text", "\(blankCount.counted("row")) with no text left out") }
    if count > texts.count {
      context.note("Took \(texts.count.grouped) of \(count.counted("text")) at random.")
    }
    return texts
  }

  private func warn(of drift: Drift, model file: ModelFile, in context: WorkflowContext) {
    if !drift.isDrifted, min(drift.textCount, drift.referenceCount) < 200 {
      context.warn(
        "too_few_texts",
        "\(drift.textCount.counted("text")) beside \(drift.referenceCount.grouped) can show only a large change. About 800 on each side show a change in a tenth of them."
      )
    }
    if file.training.algorithm == TrainingRecord.imported {
      context.warn(
        "uncalibrated",
        "an imported model's probabilities are often too sure, and its estimated accuracy too high")
    }
  }
}

/// How new texts differ from a model's reference.
public struct DriftResult: WorkflowResult {
  /// The findings.
  public let drift: Drift
  /// Every warning of the run.
  public let warnings: [DataWarning]

  /// The result as one line of JSON.
  public var json: String {
    var json = drift.json
    json["warnings"] = warnings.json
    return json.text()
  }
}
