import Glossa
import GlossaAnalyzers
import GlossaEvaluation

struct InspectCommand: Command {
  static let help = CommandHelp(
    name: "inspect", summary: "Show what a model is, how it was made and how well it did.",
    examples: ["glossa inspect Sentiment.glossa", "glossa inspect Topics.glossa --top-features 10"])

  @Argument("MODEL", help: "The model file.") var path = ""
  @Option("--top-features", "N", help: "List each label's N strongest features.", limits: 1...100_000)
  var featureCount: Int? = nil

  func run(console: Console) throws {
    let description = try ModelDescription(ModelFile(named: path), featureCount: featureCount)
    if console.wantsJSON { console.print(json: description.json) } else { description.print(to: console) }
  }
}
