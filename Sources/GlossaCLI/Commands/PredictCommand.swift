import GlossaWorkflows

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
  @OptionGroup("Options") var texts = TextOptions()
  @OptionGroup("Options") var options = PredictionOptions()
  @OptionGroup("Options") var output = AnswerOutput()

  func run(console: Console) throws {
    if texts.texts.isEmpty, texts.path == nil, modelPath.contains(" "), !modelPath.contains("/"),
      !modelPath.hasSuffix(".glossa"), access(modelPath, F_OK) != 0
    {
      throw usageError("MODEL is missing before the text", remedy: "For example: \(Self.help.examples[0])")
    }
    var request = PredictionRequest(model: modelPath, input: try texts.input(for: console))
    request.top = options.top
    request.threshold = options.threshold
    request.explains = options.explains
    request.gazetteer = options.gazetteer
    request.isPretokenized = options.isPretokenized
    try output.write(request, to: console) { row, page in
      page.print(row) { answer in
        if let classification = answer.classification {
          page.print(classification, of: row.row.text, hasSlots: answer.tagging != nil)
        }
        if let tagging = answer.tagging {
          page.print(tagging, withDetails: request.top != nil || request.explains)
        }
        if let lemmas = answer.lemmas {
          page.printSpaced { write in lemmas.forEachToken { write("\($0.lemma)") } }
        }
      }
    }
  }
}

/// What `predict` tells of each text.
struct PredictionOptions {
  @Option("--top", "K", help: "Give the K most probable labels or tags.", limits: 1...Double.infinity)
  var top: Int? = nil
  @Option("--threshold", "P", help: "Abstain, or drop a span, below this probability.", limits: 0...1)
  var threshold: Double? = nil
  @Flag("--explain", help: "Show the words for and against the answer.") var explains
  @Option(
    "--gazetteer", "FILE", help: "For a tagger: a gazetteer, or a file of terms, whose terms override it.")
  var gazetteer: String? = nil
  @Flag("--pretokenized", help: "For a tagger: each text is one sentence, with spaces between its tokens.")
  var isPretokenized
}
