import GlossaWorkflows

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
    let export = try ExportRequest(model: model, output: output).run()
    guard !console.wantsJSON else { return console.print(json: export) }
    console.print(
      "Wrote \(output): \(export.featureCount.counted("feature")), \(export.byteCount.asFileSize).")
    console.note(
      export.takesWordCounts
        ? "Its input is a text's word counts, so the app needs nothing of Glossa."
        : "Its input comes from Glossa's TextClassifier.features(of:). To need nothing of Glossa in the app, train with --preset word-counts."
    )
  }
}
