import Glossa
import GlossaCorpora
import GlossaEvaluation
import GlossaTraining

/// What `check --suspects` shows.
struct SuspectList {
  private let suspects: [Suspect]
  private let locations: [RowLocation]
  private let ids: [String?]
  /// Where the suspects are tokens: the text of each sentence.
  private let sentences: [String]?
  private let limit: Int

  init(_ dataset: Dataset, markup: Markup?, limit: Int, console: Console) throws {
    self.limit = limit
    guard dataset.kind == .labeledText else {
      let corpus = dataset.corpus(of: TaggedSentence.self)
      suspects = try TaggerTrainer().suspects(in: corpus, monitor: console.monitor)
      (locations, ids, sentences) = (
        corpus.locations, corpus.map(\.id), corpus.map { $0.text ?? $0.plainText }
      )
      return
    }
    let corpus = dataset.corpus(of: LabeledText.self)
    var trainer = ClassifierTrainer()
    trainer.features.markup = markup
    suspects = try trainer.suspects(in: corpus, monitor: console.monitor)
    (locations, ids, sentences) = (corpus.locations, corpus.map(\.id), nil)
  }

  var json: JSONValue {
    .array(
      suspects.prefix(limit).map { suspect in
        let place = locations[suspect.index]
        return [
          "index": JSONValue(suspect.index), "id": JSONValue(ids[suspect.index]),
          "file": JSONValue(place.file),
          "line": JSONValue(place.line), "text": JSONValue(suspect.text), "label": JSONValue(suspect.label),
          "label_probability": JSONValue(Float(suspect.probability)),
          "suggested_label": JSONValue(suspect.suggestion),
          "probability": JSONValue(Float(suspect.suggestionProbability)),
        ]
      })
  }

  func print(to console: Console) {
    guard !suspects.isEmpty else { return console.print("\n\("No label is contradicted.", .bold)") }
    let shown = limit < suspects.count ? "the \(limit.grouped) most doubtful" : "the most doubtful first"
    console.print(
      "\n\("Models trained on the other examples contradict \(suspects.count.counted("label")); \(shown):", .bold)"
    )
    for suspect in suspects.prefix(limit) {
      let (given, better) = (suspect.probability.asPercentage, suspect.suggestionProbability.asPercentage)
      console.print(
        "- \(locations[suspect.index]): \(suspect.label, .red) (\(given)), but \(suspect.suggestion, .green) (\(better))"
      )
      let sentence = sentences.map { " in " + $0[suspect.index].quoted(limit: 200) } ?? ""
      console.print("    \(suspect.text.quoted(limit: console.width - 8))\(sentence)")
    }
  }
}
