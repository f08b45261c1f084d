import GlossaWorkflows

struct ConvertCommand: Command {
  static let help = CommandHelp(
    name: "convert", summary: "Write data in another format.",
    discussion: """
      The output's name chooses its format, unless --to does: .jsonl, .json (Create ML's), .csv, .tsv, .fasttext, \
      .conll, or a final / for labelled folders. --to inline with a .csv name marks spans in a table's cells.
      """,
    examples: [
      "glossa convert reviews.xlsx -o reviews.jsonl", "glossa convert agent.zip --for tagger -o slots.conll",
      "glossa convert annotations.jsonl --to inline -o -",
    ])

  @OptionGroup("Options") var dataset = DatasetOptions()
  @Option("-o, --output", "FILE", help: "Where to write, or - for standard output.", required: true)
  var output = ""
  @Option("--to", "FORMAT", help: "The format to write.") var target: WritableFormat? = nil
  @Flag("--keep-columns", help: "Also write the columns that are neither text, label nor id.")
  var keepsColumns

  func run(console: Console) throws {
    var request = ConversionRequest(dataset.input)
    request.outputFormat = target?.format
    request.keepsColumns = keepsColumns
    let result = try request.write(to: console.destination(output), in: console.context)
    guard result.output != nil else { return }
    guard !console.wantsJSON else { return console.print(json: result) }
    console.print("Wrote \(result.dataset.size) to \(output, .bold)")
  }
}
