import GlossaWorkflows

struct EvaluateCommand: Command {
  static let help = CommandHelp(
    name: "evaluate", summary: "Measure a model on labelled data.",
    discussion: """
      A metric is a key that --json prints, such as accuracy, macro_f1 or span_f1, or else precision:LABEL, \
      recall:LABEL or f1:LABEL, where * stands for the weakest label. For error_rate, \
      mean_absolute_error and expected_calibration_error, the bound of --require is a maximum.
      """,
    examples: [
      "glossa evaluate Sentiment.glossa test.csv",
      "glossa evaluate Sentiment.glossa test.csv --report report.html --errors mistakes.csv",
      "glossa evaluate Intents.glossa test.csv --precision 0.95",
      "glossa evaluate Intents.glossa test.csv --require macro_f1=0.8 --require recall:refund=0.9",
    ])

  @Argument("MODEL", help: "A classifier, tagger, gazetteer or lemmatizer.") var modelPath = ""
  @Argument("DATA", help: "Labelled data that it did not learn from.") var dataPath = ""
  @Option("--report", "FILE", help: "Write a page to explore (.html) or a summary for a pull request (.md).")
  var reportPath: String? = nil
  @Option("--errors", "FILE", help: "Write every mistake, as .csv, .tsv, .jsonl or .json.")
  var errorsPath: String? = nil
  @Option("--require", "METRIC=MIN", help: "End with status 3 unless the metric reaches MIN.")
  var requirementTexts: [String] = []
  @Option(
    "--precision", "P", help: "Name the lowest threshold at which P of the answers are right.", limits: 0...1)
  var wantedPrecision: Double? = nil
  @Option("--threshold", "P", help: "Measure a classifier that abstains below P.", limits: 0...1)
  var threshold: Double? = nil
  @Flag("--all-labels", help: "List every label and confusion, however many there are.") var showsAllLabels
  @OptionGroup("Reading data") var data = DataOptions()

  func run(console: Console) throws {
    var request = EvaluationRequest(model: modelPath, data: dataPath)
    request.report = reportPath
    request.errors = errorsPath
    request.requirements = try requirementTexts.map(Requirement.init(parsing:))
    request.precision = wantedPrecision
    request.threshold = threshold
    request.reading = data.reading
    let result = try request.run(in: console.context)
    if console.wantsJSON {
      console.print(json: result)
    } else {
      console.print(result.passages(allLabels: showsAllLabels))
    }
    console.noteWriting(reportPath)
    try MissedGate.check(result.missedRequirements.map(\.description))
  }
}
