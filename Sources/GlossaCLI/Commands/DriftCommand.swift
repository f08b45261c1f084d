import GlossaWorkflows

struct DriftCommand: Command {
  static let help = CommandHelp(
    name: "drift", summary: "Tell whether new texts have changed from those that a model learned from.",
    discussion: """
      DATA needs no labels. It is compared with a summary that the model's file keeps, to tell which labels grew \
      or shrank, which words and topics are new, what share is unfamiliar, and what accuracy is likely now.
      """,
    examples: [
      "glossa drift Intents.glossa last-week.csv --report drift.html",
      "glossa drift Intents.glossa last-week.csv --require-stable",
      "glossa drift Old.glossa last-week.csv --reference train.csv",
    ])

  @Argument("MODEL", help: "A classifier, a tagger or an assistant.") var modelPath = ""
  @Argument("DATA", help: "The new texts, or - for standard input.") var dataPath = ""
  @Option("--reference", "DATA", help: "Texts to compare with, rather than the model's own summary.")
  var referencePath: String? = nil
  @Option("--report", "FILE", help: "Write a page to explore (.html) or a summary for a pull request (.md).")
  var reportPath: String? = nil
  @Flag("--require-stable", help: "End with status 3 if the texts have drifted.") var requiresStable
  @OptionGroup("Reading data") var data = DataOptions()

  func run(console: Console) throws {
    var request = DriftRequest(model: modelPath, data: dataPath)
    request.reference = referencePath
    request.report = reportPath
    request.reading = data.reading
    let result = try request.run(in: console.context)
    if console.wantsJSON {
      console.print(json: result)
    } else {
      console.print(result.drift.passages(spelling: Message.flagSpelling))
    }
    console.noteWriting(reportPath)
    if requiresStable, result.drift.isDrifted { try MissedGate.check([result.drift.verdict]) }
  }
}
