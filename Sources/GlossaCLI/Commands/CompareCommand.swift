import Glossa
import GlossaAnalyzers
import GlossaCorpora
import GlossaEvaluation

struct CompareCommand: Command {
  static let help = CommandHelp(
    name: "compare", summary: "Tell whether a new model is better than an old one.",
    discussion: """
      Both models answer the same examples, and a paired test tells a real change from chance. \
      See `glossa evaluate --help` for the metrics.
      """,
    examples: [
      "glossa compare Old.glossa New.glossa test.csv",
      "glossa compare Old.glossa New.glossa test.csv --changes changes.csv --report change.md",
      "glossa compare Old.glossa New.glossa test.csv --fail-on-regression --tolerance 0.01",
    ])

  @Argument("OLD", help: "The model in use.") var oldPath = ""
  @Argument("NEW", help: "The model that may replace it.") var newPath = ""
  @Argument("DATA", help: "Labelled data that neither learned from.") var dataPath = ""
  @Option("--report", "FILE.md", help: "Write a summary for a pull request.") var reportPath: String? = nil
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
    let metrics = try metricNames.map(Metric.init(named:))
    try checkOptions()
    let (old, new) = (try ModelFile(named: oldPath), try ModelFile(named: newPath))
    guard old.kind == new.kind else {
      throw GlossaError(
        "\(oldPath) is a \(old.kind), but \(newPath) is a \(new.kind)",
        remedy: "Compare two models of one kind, or measure each with `glossa evaluate`.", kind: .model)
    }
    let comparison = try compare(old.evaluableModel(), with: new, console: console)
    let regressions = try comparison.regressions(in: metrics, tolerance: tolerance ?? 0)
    let heading = Passage.heading("\(oldPath) → \(newPath) on \(dataPath): \(comparison.new.size)")
    let passages = [heading] + comparison.passages(allLabels: showsAllLabels)
    if console.wantsJSON { console.print(json: comparison.json) } else { console.print(passages) }
    if let reportPath {
      try AtomicFile.write(Array((passages.markdown + "\n").utf8), to: reportPath)
      console.note("Wrote \(reportPath)")
    }
    if failsOnRegression, !regressions.isEmpty { throw MissedGate(reasons: regressions.map(\.description)) }
  }

  private func checkOptions() throws {
    guard failsOnRegression || (metricNames.isEmpty && tolerance == nil) else {
      throw usageError("--metric and --tolerance only shape the gate", remedy: "Add --fail-on-regression.")
    }
    if let reportPath, (try? ReportFormat(path: reportPath)) != .markdown {
      throw usageError("compare writes its report as Markdown", remedy: "End the name in .md.")
    }
    try checkOutputs([reportPath, changesPath], sparing: [oldPath, newPath, dataPath])
  }

  private func compare<Model: Evaluable & StoredModel>(
    _ old: Model, with file: ModelFile, console: Console
  ) throws -> Comparison {
    let new = try Model(file: file)
    let changes = try changesPath.map {
      try MistakeFile(ofChangesAt: URL(filePath: $0), kind: Model.Example.kind)
    }
    let options = data.reading(textColumns: file.textColumns, labels: new.labels + old.labels)
    let stream = try ExampleStream<Model.Example>(contentsOf: URL(data: dataPath), options: options)
    console.report(stream.summary)
    var fingerprint = DataFingerprint()
    func nextBatch() throws -> Corpus<Model.Example>? {
      try console.reportReading(stream.fractionRead)
      let batch = try stream.nextBatch()
      if let batch { fingerprint.add(batch) }
      return batch
    }
    let comparison = try Comparison(old: old, new: new, nextBatch: nextBatch) { try changes?.append($0) }
    for (path, file, scorecard) in [(oldPath, old.file, comparison.old), (newPath, file, comparison.new)] {
      let warnings = [scorecard.unknownLabelWarning, fingerprint.warning(ifTrainingDataOf: file)]
      for case let warning? in warnings { console.warn("\(path): \(warning)") }
    }
    console.warn(stream.warnings)
    if let changes, let changesPath {
      try changes.finish()
      console.note("Wrote \(changes.count.counted("change")) to \(changesPath)")
    }
    return comparison
  }
}
