/// A trained model, and what is known of how good it is.
public struct TrainingResult: WorkflowResult {
  /// Where the model was written, if anywhere.
  public let output: String?
  /// The model.
  public internal(set) var file: ModelFile
  /// The estimate from held-out examples or from cross-validation, unless there were too few examples.
  public internal(set) var validation: Scorecard?
  /// The figures on the test data, if there was any.
  public private(set) var test: Scorecard?
  /// If some test examples are in the training data too, the figures on the others.
  public internal(set) var testWithoutOverlap: Scorecard?
  /// Whether more data would help, if that was asked.
  public internal(set) var learningCurve: LearningCurve?
  /// The verdict in plain words, a line each, and then every other warning of the run.
  public private(set) var warnings: [DataWarning] = []

  /// The verdict, for people.
  package private(set) var verdict: [Passage] = []
  private var cautions: [DataWarning] = []
  private var spelling = Message.librarySpelling

  /// Whether the saved model learned from the examples that the figures come from.
  var isRefitted = false
  var isTestOverlapping = false
  private var folds: (json: JSONValue, passages: [Passage])?

  init(output: String?, file: ModelFile) {
    self.output = output
    self.file = file
  }

  mutating func record(test evaluation: some Evaluation, source: String) {
    test = evaluation.scorecard
    file.training.test = evaluation.summary(source: source)
  }

  /// The folds' estimate replaces the trainer's own, in the file too.
  mutating func record(_ study: CrossValidation<some Evaluation>) {
    folds = (study.json, study.passages)
    validation = study.pooled.scorecard
    file.training.validation = study.pooled.summary(source: "\(study.folds.count) folds of cross-validation")
  }

  /// Draws the verdict, once all is measured, and returns the report.
  mutating func conclude(with record: WarningRecord, spelling: @escaping Message.Spelling) throws -> Report {
    cautions = record.cautions
    self.spelling = spelling
    let report = try report()
    warnings = record.all(after: report)
    verdict = report.verdictPassages
    return report
  }

  /// A report on the test data, or else on the examples that were held out, or else on the model alone.
  public func report() throws -> Report {
    let model = try file.evaluableModel()
    var report = Report(
      test ?? validation ?? model.emptyEvaluation.scorecard, of: model,
      title: output.map { URL(filePath: $0).lastPathComponent } ?? "The \(file.kind)",
      source: (file.testScores ?? file.validationScores)?.source ?? "")
    report.crossValidation = folds?.passages ?? []
    report.learningCurve = learningCurve
    report.isRefitted = isRefitted
    report.cautions = cautions
    report.spelling = spelling
    if isTestOverlapping { report.honestScorecard = testWithoutOverlap ?? validation }
    return report
  }

  /// The result as one line of JSON.
  public var json: String {
    var json: JSONValue = [
      "model": JSONValue(output), "kind": JSONValue(file.kind),
      "algorithm": JSONValue(file.training.algorithm),
      "example_count": JSONValue(file.training.exampleCount), "labels": JSONValue(file.labels),
      "recipe": file.training.recipe, "fingerprint": JSONValue(file.fingerprint),
      "byte_count": JSONValue(file.byteCount),
      "validation": validation?.json ?? .null, "test": test?.json ?? .null,
    ]
    json["test_without_overlap"] = testWithoutOverlap?.json
    json["warnings"] = warnings.json
    json["cross_validation"] = folds?.json
    json["learning_curve"] = learningCurve?.json
    return json.text()
  }

  /// What was trained, and its estimate or why it has none, for people.
  package var opening: [String] {
    let count = file.training.exampleCount
    var lines = [
      "Trained \(file.training.summary), from \(count == 0 ? "no examples" : count.counted("example"))."
    ]
    if let validation, let source = file.validationScores?.source {
      lines.append("Held-out estimate: \(validation.headline), on \(validation.size) from \(source).")
    } else if test == nil, file.kind != "gazetteer" {
      let lack = count == 0 ? "no examples to measure it on" : "too few examples to hold any out"
      lines.append("There are \(lack), so the model is unmeasured.")
    }
    return lines
  }

  /// The figures on the test data and the studies, for people.
  package var passages: [Passage] {
    let studies = (folds?.passages ?? []) + (learningCurve?.passages ?? [])
    guard let test, let source = file.training.test?.source else { return studies }
    return [.heading("Measured on \(source): \(test.size)")] + test.passages() + studies
  }
}
