import GlossaWorkflows

struct TokenizeCommand: Command {
  static let help = CommandHelp(
    name: "tokenize", summary: "Show how a text is cut into words, sentences or paragraphs.",
    discussion: """
      Words are printed with spaces between them, a text to a line; sentences and paragraphs a line each. With \
      --model, the words are those that the model reads, and --json adds a classifier's features.
      """,
    examples: [
      "glossa tokenize \"Don't panic, it's only 9.30 😅\"",
      "glossa tokenize --unit sentence --json --input notes.txt",
      "glossa tokenize --model Sentiment.glossa --json \"A quiet triumph.\"",
    ])

  @OptionGroup("Options") var texts = TextOptions()
  @Option("--unit", "UNIT", help: "The size of piece to cut.") var unit = Tokenizer.Unit.word
  @Option("--model", "MODEL", help: "Read texts as this model does.") var modelPath: String? = nil

  func run(console: Console) throws {
    let request = TokenizationRequest(input: try texts.input(for: console), unit: unit, model: modelPath)
    try AnswerOutput().write(request, to: console) { row, page in
      let pieces = row.answer.pieces
      if let error = row.error {
        page.print("\(error)")
      } else if request.unit == .word || pieces.isEmpty {
        page.printSpaced { write in for piece in pieces { write("\(piece.text)") } }
      } else {
        for piece in pieces { page.print(StyledText(piece.text)) }
      }
    }
  }
}
