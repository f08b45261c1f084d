import Glossa
import GlossaCorpora
import GlossaEvaluation
import GlossaTraining

/// What every `train` command takes, and the steps that they all go through.
struct TrainOptions {
  @Argument("DATA", help: "Files, folders or archives of examples, or - for standard input.") var paths:
    [String] = []
  @Option("-o, --output", "MODEL", help: "Where to write the model.", required: true) var output = ""
  @Option("--test", "DATA", help: "Examples to measure the finished model on.") var testPath: String? = nil
  @Option("--test-fraction", "F", help: "Set this share of DATA aside to measure on.", limits: 0.001...0.9)
  var testFraction: Double? = nil
  @Flag("--refit", help: "After measuring, train the saved model on the test examples too.") var refits
  @Option("--validation", "DATA", help: "Examples to choose settings on, rather than a part of DATA.")
  var validationPath: String? = nil
  @Option("--language", "TAG", help: "The texts' language, such as en, for the model to record.")
  var language: String? = nil
  @Option("--seed", "N", help: "Decides how examples are shuffled and held out; by default 0.") var seed:
    UInt64? = nil
  @OptionGroup("Measuring") var studies = StudyOptions()
  @OptionGroup("Metadata") var metadata = MetadataOptions()
  @OptionGroup("Reading data") var data = DataOptions()

  /// Reads the data, trains, measures, writes the model, and says how it went.
  func run<T: Trainer>(_ options: T, console: Console) throws {
    var trainer = options
    (trainer.seed, trainer.language) = (seed ?? trainer.seed, language ?? trainer.language)
    try checkOutput()
    let splits: CorpusSplits<T.Model.Example> = try read(seed: trainer.seed, console: console)

    // The audit is about labels, and a lemmatizer has none: rare lemmas are no fault.
    if T.Model.self != Lemmatizer.self {
      try console.audit(splits.training, test: testFraction == nil ? splits.test : nil)
    }
    let findings = try studies.run(trainer, on: splits, console: console)
    let outcome = try trainer.outcome(
      on: splits.training, validation: splits.validation, monitor: console.monitor)
    for note in outcome.noteMessages { console.note("\(note.withFlags)") }
    for warning in outcome.warningMessages { console.warn(warning.withFlags) }
    let estimate = findings.folds?.pooled ?? outcome.validation
    var summary = TrainingSummary(path: output, file: outcome.model.file, validation: estimate?.scorecard)
    if let test = splits.test {
      try console.monitor.report("Measuring")
      let evaluation = try outcome.model.evaluation(on: test)
      var source = testFraction == nil ? "the test data" : "a test split of the data"
      if refits {
        let all = splits.training + test
        summary.file = try trainer.train(on: all, validation: splits.validation, monitor: console.monitor)
          .file
        source += ", before the model was refitted on it"
      }
      summary.test = evaluation.scorecard
      summary.file.training.test = evaluation.summary(source: source)
    }
    summary.add(findings)
    summary.isRefitted = splits.test == nil ? splits.validation == nil || findings.folds != nil : refits
    try finish(summary, console: console)
  }

  /// Writes the model with its metadata, says how training went, and writes the report if one is wanted.
  func finish(_ summary: TrainingSummary, console: Console) throws {
    var summary = summary
    summary.file.metadata = metadata.applied(to: summary.file.metadata)
    try save(summary.file, console: console)
    summary.print(to: console)
    if let path = studies.reportPath { try console.write(summary.report(), to: path) }
  }

  /// Refuses, before any work is done, an output that cannot be written or that holds the user's data.
  func checkOutput() throws {
    if testPath != nil && testFraction != nil {
      throw usageError("there are both --test and --test-fraction", remedy: "Give one or the other.")
    }
    if let path = studies.reportPath { _ = try ReportFormat(path: path) }
    try checkOutputs([output, studies.reportPath], sparing: paths + [testPath, validationPath])
  }

  private func save(_ file: ModelFile, console: Console) throws {
    var status = stat()
    let isFile = stat(output, &status) == 0 && status.st_mode & S_IFMT == S_IFREG
    if isFile, let old = try? ModelFile(path: output), old.metadata.version == file.metadata.version,
      old.fingerprint != file.fingerprint
    {
      console.warn(
        "\(output) held a different model that was also version \(old.metadata.version). "
          + "Give --model-version to tell them apart.")
    }
    try file.write(toPath: output)
  }

  private func read<Example>(seed: UInt64, console: Console) throws -> CorpusSplits<Example> {
    let parts: [ReadingOptions.Part] =
      (validationPath == nil ? [.validation] : []) + (testPath == nil && testFraction == nil ? [.test] : [])
    var splits: CorpusSplits<Example> = try data.splits(paths, parts: parts, console: console)
    if let validationPath {
      splits.validation = try data.corpus(
        validationPath, part: .validation, matching: splits.training, console: console)
    }
    if let testPath {
      splits.test = try data.corpus(testPath, part: .test, matching: splits.training, console: console)
    }
    if let testFraction {
      let (training, test) = splits.training.split(testFraction: testFraction, seed: seed)
      guard !test.isEmpty else {
        throw GlossaError(
          "\(training.count.counted("example")) are too few to set \(testFraction.asPercentage) aside",
          remedy: "Raise --test-fraction, or leave it out.", file: training.name)
      }
      (splits.training, splits.test) = (training, test)
    }
    if refits && splits.test == nil {
      throw usageError("--refit needs test data", remedy: "Add --test-fraction 0.2.")
    }
    return splits
  }
}
