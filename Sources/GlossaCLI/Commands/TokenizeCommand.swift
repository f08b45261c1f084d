import Glossa

struct TokenizeCommand: Command {
  static let help = CommandHelp(
    name: "tokenize", summary: "Show how a text is cut into words, sentences or paragraphs.",
    examples: ["glossa tokenize \"Don't panic, it's 9.30 😅\""])

  @Argument("TEXT", help: "The texts.", required: false) var texts: [String] = []

  func run(console: Console) throws {
    for text in texts { console.print(lines: Tokenizer().tokens(in: text).map(\.text)) }
  }
}
