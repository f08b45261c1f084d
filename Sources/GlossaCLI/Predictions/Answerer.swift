import GlossaCorpora

/// Runs one kind of model on rows, and prints what it says.
protocol Answerer {
  mutating func answer(_ rows: [DataRow], console: Console) throws
  /// Called after the last row.
  mutating func finish(console: Console)
}

enum AnswerForm: String, CaseIterable, ArgumentValue { case text, json, csv, tsv }

/// What `predict` tells of each text.
struct PredictionOptions {
  @Option("--top", "K", help: "Give the K most probable labels.", limits: 1...Double.infinity) var top: Int? =
    nil
  @Option(
    "--threshold", "P", help: "Abstain below this probability, whatever the model stores.", limits: 0...1)
  var threshold: Double? = nil
  @Flag("--explain", help: "Show the words for and against the answer.") var explains
}
