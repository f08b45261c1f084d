import GlossaWorkflows

struct DistillCommand: Command {
  static let help = CommandHelp(
    name: "distill", summary: "Train a small, fast model to answer as a large one does.",
    discussion: """
      The teacher's probabilities on the texts of DATA train a student that holds no encoder. The texts need no \
      labels, and the more there are the better; true labels or tags count wherever a row has them. The summary \
      sets the two models side by side.
      """,
    examples: [
      "glossa distill Large.glossa messages.txt -o Small.glossa",
      "glossa distill Large.glossa labelled.csv messages.txt --max-size 1MB --test test.csv -o Small.glossa",
    ])

  @Argument("MODEL", help: "The teacher: a classifier or a tagger.") var teacher = ""
  @Argument("DATA", help: "Files, folders or archives of texts, or - for standard input.")
  var paths: [String] = []
  @Option("-o, --output", "MODEL", help: "Where to write the student.", required: true) var output = ""
  @Option("--max-size", "SIZE", help: "The most that the student's file may take; by default 2MB.")
  var maximumSize: ByteCount? = nil
  @Option("--test", "DATA", help: "Labelled examples to measure both models on.") var test: String? = nil
  @Flag("--ignore-labels", help: "Learn from the teacher alone, even where DATA has labels or tags.")
  var ignoresLabels
  @Option("--seed", "N", help: "Decides how texts are shuffled and held out; by default 0.")
  var seed: UInt64? = nil
  @OptionGroup("Metadata") var metadata = MetadataOptions()
  @OptionGroup("Reading data") var data = DataOptions()

  func run(console: Console) throws {
    var request = DistillationRequest(teacher: teacher, data: paths, output: output)
    request.maximumSize = maximumSize?.bytes ?? request.maximumSize
    request.test = test
    request.ignoresLabels = ignoresLabels
    request.seed = seed ?? request.seed
    request.metadata = metadata.changes
    request.reading = data.reading
    request.markup = data.markup
    let result = try request.run(in: console.context)
    guard !console.wantsJSON else { return console.print(json: result) }
    console.print(result.passages(spelling: Message.flagSpelling))
    let file = result.student.file
    console.print()
    console.print("Saved \(output, .bold) (\(file.byteCount.asFileSize), version \(file.metadata.version)).")
  }
}
