import Glossa
import GlossaAnalyzers
import GlossaExport

struct ExportCommand: Command {
  static let help = CommandHelp(
    name: "export", summary: "Write a classifier as a Core ML model.",
    discussion: """
      The Core ML model takes a dictionary of features, and gives the label and every label's probability. \
      For one trained with --preset word-counts, the features are just the text's word counts; for any other, \
      the Glossa library and `glossa tokenize --model` give them. Load it with MLModel: NLModel cannot. \
      Taggers and transfer classifiers have no Core ML form, and run through the library.
      """,
    examples: ["glossa export Reviews.glossa -o Reviews.mlmodel"])

  @Argument("MODEL", help: "A linear, naive Bayes or mlp classifier.") var model = ""
  @Option("-o, --output", "FILE.mlmodel", help: "Where to write the Core ML model.", required: true)
  var output = ""

  func run(console: Console) throws {
    guard output.lowercased().hasSuffix(".mlmodel") else {
      throw usageError(
        "\(output.quoted()) does not end in .mlmodel",
        remedy: "Name it so: Xcode knows the format by its ending.")
    }
    try checkOutputs([output], sparing: [model])
    let export = try CoreMLExport(file: ModelFile(named: model))
    try AtomicFile.write(export.bytes, to: output)
    if console.wantsJSON {
      return console.print(json: [
        "model": JSONValue(output), "byte_count": JSONValue(export.bytes.count),
        "feature_count": JSONValue(export.featureCount),
        "takes_word_counts": JSONValue(export.takesWordCounts),
      ])
    }
    console.print(
      "Wrote \(output): \(export.featureCount.counted("feature")), \(export.bytes.count.asFileSize).")
    console.note(
      export.takesWordCounts
        ? "Its input is a text's word counts, so the app needs nothing of Glossa."
        : "Its input comes from Glossa's TextClassifier.features(of:). To need nothing of Glossa in the app, train with --preset word-counts."
    )
  }
}
