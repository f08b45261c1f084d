import Glossa
import GlossaAnalyzers
import GlossaCorpora

struct PredictCommand: Command {
  static let help = CommandHelp(
    name: "predict", summary: "Run a model on texts.",
    discussion:
      "Every text gets one answer, in order. Lines from standard input are answered as they arrive.",
    examples: [
      "glossa predict Sentiment.glossa \"A quiet triumph.\"",
      "glossa predict Topics.glossa --top 3 --explain \"Shares fell after the merger.\"",
      "glossa predict Products.glossa \"Do you prefer the iPhone or the Pixel?\"",
      "glossa predict Sentiment.glossa --input reviews.csv -o labelled.csv",
      "cat texts.txt | glossa predict Sentiment.glossa --threshold 0.8 --json",
    ])

  @Argument("MODEL", help: "The model file.") var modelPath = ""
  @OptionGroup("Options") var input = TextInput()
  @OptionGroup("Options") var options = PredictionOptions()
  @OptionGroup("Options") var output = AnswerOutput()

  func run(console: Console) throws {
    let form = try output.form(sparing: [modelPath, input.path, options.gazetteerPath], console: console)
    let file = try ModelFile(named: modelPath, mapping: !input.texts.isEmpty)
    let rows = try input.open(textColumns: file.textColumns, console: console)
    var answerer = try answerer(for: file, form: form, rows: rows, console: console)
    try console.redirecting(to: output.path) {
      try rows.forEachBatch(console: console) { try answerer.answer($0, console: console) }
      answerer.finish(console: console)
    }
  }

  private func answerer(for file: ModelFile, form: AnswerForm, rows: RowStream, console: Console) throws
    -> any Answerer
  {
    let table = AnswerTable(columns: rows.columns, form: form, hasErrors: input.data.skipsBadRows)
    switch file.kind {
    case "tagger", "gazetteer":
      return try TaggerAnswerer(
        file: file, options: options, markup: input.data.markup, form: form, table: table, console: console)
    case "lemmatizer":
      return try LemmatizerAnswerer(
        file: file, options: options, markup: input.data.markup, form: form, table: table)
    default:
      try options.refuse(["--gazetteer", "--pretokenized"], for: file)
      return try ClassifierAnswerer(file: file, options: options, form: form, table: table)
    }
  }
}
