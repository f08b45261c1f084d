import Glossa
import GlossaAnalyzers
import GlossaCorpora
import GlossaEvaluation

struct EvaluateCommand: Command {
  static let help = CommandHelp(
    name: "evaluate", summary: "Measure a model on labelled data.",
    discussion: """
      A metric is a key that --json prints, such as accuracy, macro_f1 or span_f1, or else precision:LABEL, \
      recall:LABEL or f1:LABEL, where * stands for the weakest label. For error_rate and \
      expected_calibration_error, the bound of --require is a maximum.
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
    let requirements = try requirementTexts.map(Requirement.init(parsing:))
    if let reportPath { _ = try ReportFormat(path: reportPath) }
    try checkOutputs([reportPath, errorsPath], sparing: [modelPath, dataPath])

    var report = try measure(loadModel(), against: requirements, console: console)
    report.wantedPrecision = wantedPrecision
    if let warning = report.scorecard.unknownLabelWarning {
      console.warn("\(warning). --map-label renames a label, and --exclude-label leaves it out.")
    }
    if console.wantsJSON {
      console.print(json: report.json)
    } else {
      let heading = Passage.heading("\(report.title) on \(report.source): \(report.scorecard.size)")
      console.print([heading] + report.scorecard.passages(allLabels: showsAllLabels) + report.findings)
    }
    if let reportPath { try console.write(report, to: reportPath) }
    let missed = report.verdicts.filter { !$0.isMet }
    if !missed.isEmpty { throw MissedGate(reasons: missed.map(\.description)) }
  }

  private func loadModel() throws -> any Evaluable & StoredModel {
    let model = try ModelFile(named: modelPath).evaluableModel()
    guard let threshold else { return model }
    guard var classifier = model as? TextClassifier else {
      throw usageError(
        "--threshold is for classifiers, and this model is a \(model.file.kind)",
        remedy: "Use --precision to find a threshold for its answers.")
    }
    classifier.threshold = threshold
    return classifier
  }

  private func measure<Model: Evaluable & StoredModel>(
    _ model: Model, against requirements: [Requirement], console: Console
  ) throws -> Report {
    let mistakes = try errorsPath.map { try MistakeFile(url: URL(filePath: $0), kind: Model.Example.kind) }
    let options = data.reading(textColumns: model.file.textColumns, labels: model.labels)
    let stream = try ExampleStream<Model.Example>(contentsOf: URL(data: dataPath), options: options)
    var (evaluation, fingerprint) = (model.emptyEvaluation, DataFingerprint())
    try stream.forEachBatch(console: console) { batch in
      let answers = try model.judge(batch, into: &evaluation)
      try mistakes?.append(answers)
      fingerprint.add(batch)
    }
    if let warning = fingerprint.warning(ifTrainingDataOf: model.file) { console.warn(warning) }
    if let mistakes, let errorsPath {
      try mistakes.finish()
      console.note("Wrote \(mistakes.count.counted("mistake")) to \(errorsPath)")
    }
    let source = dataPath == "-" ? "standard input" : dataPath
    var report = Report(
      evaluation, of: model, title: URL(filePath: modelPath).lastPathComponent, source: source)
    report.verdicts = try requirements.map { try $0.verdict(on: evaluation) }
    return report
  }
}
