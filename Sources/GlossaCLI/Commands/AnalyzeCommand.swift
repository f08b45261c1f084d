import GlossaWorkflows

struct AnalyzeCommand: Command {
  static let help = CommandHelp(
    name: "analyze",
    summary: "Find language, sentiment, names, lemmas and parts of speech, with no training.",
    discussion: """
      Sentiment, from -1 to 1, lemmas and parts of speech are for English and Spanish, and names for Portuguese \
      too. A text in another language gets null for them. Every text gets one answer, in order.
      """,
    examples: [
      "glossa analyze \"Ms. Keras Smith was truly magnificent.\"",
      "glossa analyze --input reviews.json --group-by movie",
      "glossa analyze --input reviews.json --group-by @entity:PER --classifier Sentiment.glossa",
      "glossa analyze --input comments.csv --only language,sentiment -o scored.csv",
    ])

  @OptionGroup("Options") var texts = TextOptions()
  @Option("--only", "LIST", help: "Find only some of: language, sentiment, entities, lemmas, pos.")
  var only: [String] = []
  @Option("--group-by", "KEY", help: "Count and average by a column, @language or @entity:LABEL.")
  var grouping: Grouping? = nil
  @Option("--unit", "UNIT", help: "Also score each sentence or paragraph.") var unit: PassageUnit? = nil
  @Flag("--explain", help: "Show the terms that the sentiment model is given.") var explains
  @Option("--classifier", "MODEL", help: "Also run this classifier, on texts in its language.")
  var classifierName: String? = nil
  @Option("--tagger", "MODEL", help: "Also run this tagger or gazetteer, on texts in its language.")
  var taggerName: String? = nil
  @OptionGroup("Options") var output = AnswerOutput()
  @OptionGroup("Language") var languages = LanguageOptions()
  @Option("--top", "K", help: "Give the K most probable languages.", limits: 1...Double.infinity)
  var top: Int? = nil

  func run(console: Console) throws {
    var request = AnalysisRequest(input: try texts.input(for: console))
    request.parts = try Analyzer.Parts(names: only)
    request.unit = unit?.unit
    request.top = top
    request.explains = explains
    request.classifier = classifierName
    request.tagger = taggerName
    request.languages = languages.settings
    guard let grouping else {
      let markup = request.input.markup ?? .html
      return try output.write(request, to: console) { row, page in
        page.print(row) { page.print($0, of: markup.plainText(of: row.row.text)) }
      }
    }
    let destination = console.destination(output.path)
    if let format = try output.format(for: console) {
      try request.write(groupsBy: grouping, to: destination, as: format, in: console.context)
    } else {
      try request.write(groupsBy: grouping, to: destination, in: console.context) {
        Page($1, at: destination).print($0)
      }
    }
  }
}
