import GlossaWorkflows

struct SearchCommand: Command {
  static let help = CommandHelp(
    name: "search", summary: "Find the rows that have any form of some words.",
    discussion: """
      English and Spanish rows match by lemma, so that "sing" finds "sang"; rows in other languages match the \
      words as written. So does a phrase in quotation marks, whose words must stand in a row. Letter case and \
      accents do not count. Rows with more of the words come first.
      """,
    examples: [
      "glossa search sing --input reviews.json",
      "glossa search \"mala película\" --input reviews.json --top 5",
      "glossa search '\"money back\" refund' --input reviews.json",
      "glossa search refund --input tickets.csv -o refunds.csv",
    ])

  @Argument("QUERY", help: "The words to find.") var query = ""
  @OptionGroup("Options") var texts = TextOptions()
  @Option("--top", "K", help: "Give only the K best rows.", limits: 1...Double.infinity) var top: Int? = nil
  @OptionGroup("Options") var output = AnswerOutput()
  @OptionGroup("Language") var languages = LanguageOptions()

  func run(console: Console) throws {
    guard texts.path == nil || texts.texts.isEmpty else {
      throw usageError("the query must be one argument", remedy: "Put quotes around its words.")
    }
    var request = SearchRequest(query: query, input: try texts.input(for: console))
    request.top = top
    request.languages = languages.settings
    let markup = request.input.markup ?? .html
    // The row's id or number, and its text with the matches in colour or in brackets.
    try output.write(request, to: console) { hit, page in
      let text = hit.row.text
      page.write("\(hit.row.id ?? "row \(hit.answer.number)", .faint)  \(hit.answer.language, .cyan)  ")
      page.print(text, marking: hit.answer.ranges, at: \.self, plain: markup.plainText(of:)) { range in
        let match = markup.plainText(of: String(text.unicodeScalars[range]))
        return page.showsColor ? "\(match, .yellow, .bold)" : "[\(match)]"
      }
    }
  }
}
