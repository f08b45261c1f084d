import GlossaWorkflows

struct CompareCommand: Command {
  static let help = CommandHelp(
    name: "compare", summary: "Tell whether a new model is better than an old one.",
    discussion: """
      Both models answer the same examples, and a paired test tells a real change from chance. \
      See `glossa evaluate --help` for the metrics.
      """,
    examples: [
      "glossa compare Old.glossa New.glossa test.csv",
      "glossa compare Old.glossa New.glossa test.csv --changes changes.csv --report change.html",
      "glossa compare Old.glossa New.glossa test.csv --fail-on-regression --tolerance 0.01",
    ])

  @Argument("OLD", help: "The model in use.") var oldPath = ""
  @Argument("NEW", help: "The model that may replace it.") var newPath = ""
  @Argument("DATA", help: "Labelled data that neither learned from.") var dataPath = ""
  @Option("--report", "FILE", help: "Write a page to explore (.html) or a summary for a pull request (.md).")
  var reportPath: String? = nil
  @Option("--changes", "FILE", help: "Write every fixed or broken example, as .csv, .tsv, .jsonl or .json.")
  var changesPath: String? = nil
  @Flag("--fail-on-regression", help: "End with status 3 if the new model scores worse.")
  var failsOnRegression
  @Option("--metric", "METRIC", help: "Judge a regression by this metric, not the headline.")
  var metricNames: [String] = []
  @Option("--tolerance", "T", help: "Let a loss of up to T pass, such as 0.01 for one point.", limits: 0...1)
  var tolerance: Double? = nil
  @Flag("--all-labels", help: "List every label, however many there are.") var showsAllLabels
  @OptionGroup("Reading data") var data = DataOptions()

  func run(console: Console) throws {
    var request = ComparisonRequest(old: oldPath, new: newPath, data: dataPath)
    request.metrics = try metricNames.map(Metric.init(named:))
    guard failsOnRegression || (metricNames.isEmpty && tolerance == nil) else {
      throw usageError("--metric and --tolerance only shape the gate", remedy: "Add --fail-on-regression.")
    }
    request.tolerance = tolerance ?? 0
    request.report = reportPath
    request.changes = changesPath
    request.listsAllLabels = showsAllLabels
    request.reading = data.reading
    let result = try request.run(in: console.context)
    if console.wantsJSON { console.print(json: result) } else { console.print(result.passages) }
    console.noteWriting(reportPath)
    if failsOnRegression { try MissedGate.check(result.regressions.map(\.description)) }
  }
}
