import Glossa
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
  @Option("--top", "K", help: "Give the K most probable labels or tags.", limits: 1...Double.infinity)
  var top: Int? =
    nil
  @Option(
    "--threshold", "P", help: "Abstain, or drop a span, below this probability.", limits: 0...1)
  var threshold: Double? = nil
  @Flag("--explain", help: "Show the words for and against the answer.") var explains
  @Option(
    "--gazetteer", "FILE", help: "For a tagger: a gazetteer, or a file of terms, whose terms override it.")
  var gazetteerPath: String? = nil
  @Flag("--pretokenized", help: "For a tagger: each text is one sentence, with spaces between its tokens.")
  var isPretokenized

  /// Throws if any of these options was given, since they mean nothing to this kind of model.
  func refuse(_ names: [String], for file: ModelFile) throws {
    let given = [
      "--top": top != nil, "--threshold": threshold != nil, "--explain": explains,
      "--gazetteer": gazetteerPath != nil,
      "--pretokenized": isPretokenized,
    ]
    guard let name = names.first(where: { given[$0] == true }) else { return }
    throw usageError("\(name) does not apply to a \(file.kind)", remedy: "Leave it out.")
  }
}
