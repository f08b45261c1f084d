import Glossa
import GlossaEvaluation

/// What a `train` command prints when it is done.
struct TrainingSummary {
  let path: String
  var file: ModelFile
  let validation: Scorecard?
  var test: Scorecard?

  var json: JSONValue {
    [
      "model": JSONValue(path), "kind": JSONValue(file.kind), "algorithm": JSONValue(file.training.algorithm),
      "example_count": JSONValue(file.training.exampleCount), "labels": JSONValue(file.labels),
      "recipe": file.training.recipe, "fingerprint": JSONValue(file.fingerprint),
      "byte_count": JSONValue(file.byteCount),
      "validation": validation?.json ?? .null, "test": test?.json ?? .null,
    ]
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
    if let test, let source = record.test?.source {
      console.print("\n\("Measured on \(source):", .bold)")
      console.write((test.passages().plainText + "\n\n").utf8)
    }
    console.print("Saved \(path, .bold) (\(file.byteCount.asFileSize), version \(file.metadata.version)).")
  }
}
