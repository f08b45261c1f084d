import GlossaWorkflows

struct SplitCommand: Command {
  static let help = CommandHelp(
    name: "split", summary: "Write the training and test splits that train would make.",
    discussion: """
      Each label is spread over the parts in proportion. Equal texts, and fillings of one template, stay in one part. \
      The test part is the one that `glossa train` holds out with the same --test-fraction and --seed.
      """,
    examples: [
      "glossa split reviews.csv -o splits", "glossa split reviews.csv -o splits --test-fraction 0.1 --to csv",
    ])

  @OptionGroup("Options") var dataset = DatasetOptions()
  @Option("-o, --output", "DIR", help: "The folder for train, test and dev.", required: true) var output = ""
  @Option("--test-fraction", "F", help: "The share to test on. By default, 0.2.", limits: 0...1)
  var testFraction = 0.2
  @Option("--validation-fraction", "F", help: "The share to write as dev. By default, none.", limits: 0...1)
  var validationFraction = 0.0
  @Option("--seed", "N", help: "The seed of the shuffle. By default, 0.") var seed: UInt64 = 0
  @Option("--to", "FORMAT", help: "The format to write. By default, jsonl.") var target: WritableFormat? = nil
  @Flag("--keep-columns", help: "Also write the columns that are neither text, label nor id.")
  var keepsColumns

  func run(console: Console) throws {
    var request = SplitRequest(dataset.input, output: output)
    request.testFraction = testFraction
    request.validationFraction = validationFraction
    request.seed = seed
    request.outputFormat = target?.format ?? .jsonLines
    request.keepsColumns = keepsColumns
    let result = try request.run(in: console.context)
    guard !console.wantsJSON else { return console.print(json: result) }
    for part in result.parts { console.print("Wrote \(part.dataset.size) to \(part.output, .bold)") }
  }
}
