import GlossaWorkflows

struct InspectCommand: Command {
  static let help = CommandHelp(
    name: "inspect", summary: "Show what a model is, how it was made and how well it did.",
    examples: ["glossa inspect Sentiment.glossa", "glossa inspect Topics.glossa --top-features 10"])

  @Argument("MODEL", help: "The model file.") var path = ""
  @Option("--top-features", "N", help: "List each label's N strongest features.", limits: 1...100_000)
  var featureCount: Int? = nil

  func run(console: Console) throws {
    let description = try InspectionRequest(model: path, featureCount: featureCount).run()
    guard !console.wantsJSON else { return console.print(json: description) }
    console.printDefinitions(description.entries, termWidth: 14)
    for (label, features) in description.rankedFeatures ?? [] {
      console.print("\n\(label, .bold)")
      let table = TextTable(
        header: ["Feature", "Weight"], rows: features.map { [$0.name, $0.weight.fixed(3)] })
      console.print(lines: table.lines.dropFirst().map { "  " + $0 })
    }
  }
}
