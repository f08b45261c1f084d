import GlossaWorkflows

struct ManualCommand: Command {
  static let help = CommandHelp(
    name: "manual", summary: "Print the reference to every command.",
    examples: ["glossa manual > commands.md", "glossa manual --to man > glossa.1"])

  enum Form: String, CaseIterable, SettingValue {
    case markdown, man
  }

  @Option("--to", "FORM", help: "The reference's form; by default, Markdown.") var form = Form.markdown

  func run(console: Console) throws {
    let manual = Manual(groups: commandGroups)
    try console.print(document: form == .man ? manual.manPage : manual.markdown)
  }
}
