import Glossa
import GlossaEvaluation

/// What a `train` command prints when it is done.
struct TrainingSummary {
  let path: String
  var file: ModelFile
  let validation: Scorecard?
  var test: Scorecard?

  /// Whether the saved model learned from the examples that the figures come from.
  var isRefitted = false

  private var folds: (json: JSONValue, passages: [Passage])?
  private var curve: LearningCurve?

  init(path: String, file: ModelFile, validation: Scorecard?) {
    (self.path, self.file, self.validation) = (path, file, validation)
  }

  /// Takes in the folds and the learning curve. The folds' estimate replaces the trainer's own in the file.
  mutating func add(_ findings: StudyOptions.Findings<some Evaluation>) {
    curve = findings.curve
    guard let result = findings.folds else { return }
    folds = (result.json, result.passages)
    file.training.validation = result.pooled.summary(
      source: "\(result.folds.count) folds of cross-validation")
  }

  /// A report on the test data, or else on the examples that were held out, or else on the model alone.
  func report() throws -> Report {
    let model = try file.evaluableModel()
    var report = Report(
      test ?? validation ?? model.emptyEvaluation.scorecard, of: model,
      title: URL(filePath: path).lastPathComponent,
      source: (file.testScores ?? file.validationScores)?.source ?? "")
    (report.crossValidation, report.learningCurve, report.isRefitted) = (
      folds?.passages ?? [], curve, isRefitted
    )
    return report
  }

  var json: JSONValue {
    var json: JSONValue = [
      "model": JSONValue(path), "kind": JSONValue(file.kind), "algorithm": JSONValue(file.training.algorithm),
      "example_count": JSONValue(file.training.exampleCount), "labels": JSONValue(file.labels),
      "recipe": file.training.recipe, "fingerprint": JSONValue(file.fingerprint),
      "byte_count": JSONValue(file.byteCount),
      "validation": validation?.json ?? .null, "test": test?.json ?? .null,
    ]
    json["cross_validation"] = folds?.json
    json["learning_curve"] = curve?.json
    return json
  }

  func print(to console: Console) {
    if let warning = test?.unknownLabelWarning { console.warn(warning) }
    guard !console.wantsJSON else { return console.print(json: json) }
    let record = file.training
    console.print("Trained \(record.summary), from \(record.exampleCount.counted("example")).")
    if let validation, let source = record.validation?.source {
      console.print("Held-out estimate: \(validation.headline, .bold), on \(validation.size) from \(source).")
    } else if test == nil, file.kind != "gazetteer" {
      console.print("There are too few examples to hold any out, so the model is unmeasured.")
    }
    var passages = (folds?.passages ?? []) + (curve?.passages ?? [])
    if let test, let source = record.test?.source {
      passages = [.heading("Measured on \(source): \(test.size)")] + test.passages() + passages
    }
    if !passages.isEmpty {
      console.print()
      console.print(passages)
      console.print()
    }
    console.print("Saved \(path, .bold) (\(file.byteCount.asFileSize), version \(file.metadata.version)).")
  }
}
