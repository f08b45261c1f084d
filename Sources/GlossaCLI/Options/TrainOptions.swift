import GlossaWorkflows

/// What every `train` command takes.
struct TrainOptions {
  @Argument var paths: [String]
  @Option("-o, --output", "MODEL", help: "Where to write the model.", required: true) var output = ""
  @Option("--test", "DATA", help: "Examples to measure the finished model on.") var test: String? = nil
  @Option("--test-fraction", "F", help: "Set this share of DATA aside to measure on.", limits: 0.001...0.9)
  var testFraction: Double? = nil
  @Flag("--refit", help: "After measuring, train the saved model on the test examples too.") var refits
  @Option("--validation", "DATA", help: "Examples to choose settings on, rather than a part of DATA.")
  var validation: String? = nil
  @Option("--language", "TAG", help: "The texts' language, such as en, for the model to record.")
  var language: String? = nil
  @Option("--seed", "N", help: "Decides how examples are shuffled and held out; by default 0.")
  var seed: UInt64? = nil
  @OptionGroup("Measuring") var studies = StudyOptions()
  @OptionGroup("Metadata") var metadata = MetadataOptions()
  @OptionGroup("Reading data") var data = DataOptions()

  init(requiresData: Bool = true) {
    _paths = Argument(
      wrappedValue: [], "DATA", help: "Files, folders or archives of examples, or - for standard input.",
      required: requiresData)
  }

  var request: TrainingRequest {
    var request = TrainingRequest(data: paths, output: output)
    request.test = test
    request.testFraction = testFraction
    request.refits = refits
    request.validation = validation
    request.language = language
    request.seed = seed
    request.foldCount = studies.foldCount
    request.drawsLearningCurve = studies.drawsCurve
    request.report = studies.report
    request.metadata = metadata.changes
    request.reading = data.reading
    return request
  }

  /// Says how training went.
  func print(_ result: TrainingResult, to console: Console) {
    defer { console.noteWriting(studies.report) }
    guard !console.wantsJSON else { return console.print(json: result) }
    let file = result.file
    for (index, line) in result.opening.enumerated() {
      console.print(StyledText(line, styles: index > 0 && result.validation != nil ? [.bold] : []))
    }
    if !result.passages.isEmpty {
      console.print()
      console.print(result.passages)
      console.print()
    }
    console.print("Saved \(output, .bold) (\(file.byteCount.asFileSize), version \(file.metadata.version)).")
    guard !result.verdict.isEmpty else { return }
    console.print()
    console.print(result.verdict)
  }
}

/// What a `train` command can find out beside the model.
struct StudyOptions {
  @Option("--folds", "K", help: "Measure by cross-validation, which trains K more times.", limits: 2...1000)
  var foldCount: Int? = nil
  @Flag("--learning-curve", help: "Train on ever less of DATA, to tell whether more would help.")
  var drawsCurve
  @Option("--report", "FILE", help: "Write a page to explore (.html) or a summary for a pull request (.md).")
  var report: String? = nil
}
