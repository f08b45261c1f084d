/// Suggests spans by the default tagger.
struct SpanSuggester: Suggester {
  /// Doubts are trusted once so many answers have spans.
  private static let leastForDoubts = 10
  /// How much text is tagged to find the doubtful rows.
  private static let scoredBytes = 300_000

  private let material: LearningMaterial
  private let markedCount: Int
  private var tagger: WordTagger?

  init(answers: [AnsweredRow], material: LearningMaterial) throws {
    self.material = material
    markedCount = answers.count { !$0.annotation.spans.isEmpty }
    guard markedCount >= 2 else { return }
    let sentences = answers.map { answer in
      var row = DataRow(text: material.texts[answer.row])
      row.spans = answer.annotation.spans
      row.tagSpans()
      return TaggedSentence(row)
    }
    tagger = try TaggerTrainer().train(on: Corpus(sentences), monitor: material.monitor)
  }

  func suggestions(for rows: [Int]) -> [Suggestion] {
    guard let tagger else { return rows.map { _ in Suggestion() } }
    return tagger.predictions(for: rows.map { material.texts[$0] }).map { tagged in
      Suggestion(spans: tagged.spans.map { MarkedSpan(range: $0.range, in: tagged.text, label: $0.label) })
    }
  }

  /// A text is as doubtful as its least sure token.
  func choose(_ count: Int, with selector: RowSelector) throws -> [Int] {
    guard let tagger, markedCount >= Self.leastForDoubts else {
      return try selector.next(count, model: nil, monitor: material.monitor)
    }
    var size = 0
    let open = material.pool.embeddedRows.filter { selector.labeled[$0] == nil }
    let rows = open.shuffled(seed: UInt64(selector.labeled.count)).prefix { row in
      defer { size += material.texts[row].utf8.count }
      return size < Self.scoredBytes
    }
    let doubts = tagger.predictions(for: rows.map { material.texts[$0] }).map { tagged in
      Float(1 - (tagged.tokens.map(\.probability).min() ?? 1))
    }
    let uncertainties = Dictionary(uniqueKeysWithValues: zip(rows, doubts))
    return try selector.next(count, uncertainties: uncertainties, monitor: material.monitor)
  }
}
