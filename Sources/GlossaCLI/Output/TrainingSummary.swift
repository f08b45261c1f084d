import Glossa
import GlossaEvaluation

/// What a `train` command prints when it is done.
struct TrainingSummary {
  let path: String
  var file: ModelFile
  let validation: Scorecard?
  var test: Scorecard?

  private var studyJSON: [JSONValue.Member] = []
  private var studyPassages: [Passage] = []

  init(path: String, file: ModelFile, validation: Scorecard?) {
    (self.path, self.file, self.validation) = (path, file, validation)
  }

  /// Takes in the folds and the learning curve. The folds' estimate replaces the trainer's own in the file.
  mutating func add(_ findings: StudyOptions.Findings<some Evaluation>) {
    if let folds = findings.folds {
      file.training.validation = folds.pooled.summary(source: "\(folds.folds.count)-fold cross-validation")
      studyJSON.append(.init("cross_validation", folds.json))
      studyPassages += folds.passages
    }
    if let curve = findings.curve {
      studyJSON.append(.init("learning_curve", curve.json))
      studyPassages += curve.passages
    }
  }

  var json: JSONValue {
    let json: JSONValue = [
      "model": JSONValue(path), "kind": JSONValue(file.kind), "algorithm": JSONValue(file.training.algorithm),
      "example_count": JSONValue(file.training.exampleCount), "labels": JSONValue(file.labels),
      "recipe": file.training.recipe, "fingerprint": JSONValue(file.fingerprint),
      "byte_count": JSONValue(file.byteCount),
      "validation": validation?.json ?? .null, "test": test?.json ?? .null,
    ]
    return .object((json.members ?? []) + studyJSON)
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
    var passages = studyPassages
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
