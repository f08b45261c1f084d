import Glossa
import GlossaAnalyzers
import GlossaCorpora

/// Prints the analysis of each row.
struct AnalysisAnswerer: Answerer {
  let analyzer: Analyzer
  let parts: Analyzer.Parts
  let showsHypotheses: Bool
  let form: AnswerForm
  var table: AnswerTable

  /// A column of a table, or a line of a text's description. It has no value where a model does not apply.
  private typealias Field = (name: String, value: (Analysis) -> String?)

  mutating func answer(_ rows: [DataRow], console: Console) {
    guard form != .json else {
      return console.printJSON(of: rows) { [self] block in
        block.map {
          analyzer.analysis(of: $0).json(showsHypotheses: showsHypotheses, unit: analyzer.passageUnit)
        }
      }
    }
    let fields = fields
    if form != .text { table.start(answerColumns: fields.map(\.name), firstRows: rows, console: console) }
    for (row, analysis) in zip(rows, analyzer.analyses(of: rows)) {
      if form == .text {
        describe(row, analysis, fields: fields, console: console)
      } else {
        table.write(row, answers: fields.map { $0.value(analysis) ?? "" }, console: console)
      }
    }
  }

  mutating func finish(console: Console) {
    guard form == .csv || form == .tsv else { return }
    table.start(answerColumns: fields.map(\.name), firstRows: [], console: console)
  }

  private func describe(_ row: DataRow, _ analysis: Analysis, fields: [Field], console: Console) {
    console.print(row, answer: StyledText(analyzer.markup.plainText(of: row.text), .bold))
    guard row.error == nil else { return }
    let width = fields.map(\.name.count).max() ?? 0
    for (name, value) in fields {
      let padding = String(repeating: " ", count: width - name.count)
      let missing = StyledText("(not for \(analysis.language))", .faint)
      let shown = value(analysis).map { $0.isEmpty ? StyledText("(none)", .faint) : StyledText($0) }
      console.print("  \(name, .cyan)\(padding)  \(shown ?? missing)")
    }
  }

  private var fields: [Field] {
    let isForPeople = form == .text
    func score(_ score: Double) -> String { isForPeople ? score.signedScore : score.fixed(4) }
    var fields: [Field] = [("language", { $0.language })]
    if showsHypotheses {
      fields.append(
        (
          "languages",
          { $0.languageHypotheses.map { "\($0.language) \($0.probability.asPercentage)" }.joinedList }
        ))
    }
    if parts.contains(.sentiment) { fields.append(("sentiment", { $0.sentiment.map(score) })) }
    if let unit = analyzer.passageUnit {
      fields.append(
        (
          unit.name + "s",
          { $0.passages?.map { "\($0.text.quoted(limit: 30)) \(score($0.score))" }.joinedList }
        ))
    }
    if parts.contains(.entities) { fields.append(("entities", { $0.entities.map(Self.list) })) }
    if parts.contains(.lemmas) { fields.append(("lemmas", { Self.words(of: $0) { $0.lemma } })) }
    if parts.contains(.partsOfSpeech) {
      fields.append(
        ("pos", { Self.words(of: $0) { token in token.partOfSpeech.map { token.text + "/" + $0 } } }))
    }
    if !analyzer.classifiers.isEmpty {
      fields.append(("classifier", { $0.classifierResults[0]?.labels.joinedList }))
      fields.append(("probability", { $0.classifierResults[0]?.probability.fixed(4) }))
    }
    if !analyzer.taggers.isEmpty { fields.append(("tagger", { $0.taggerResults[0].map(Self.findings) })) }
    return fields
  }

  private static func words(of analysis: Analysis, _ word: (Analysis.Token) -> String?) -> String? {
    guard let tokens = analysis.tokens, case let words = tokens.compactMap(word), words.count == tokens.count
    else { return nil }
    return words.joined(separator: " ")
  }

  private static func list(_ spans: [TaggedText.Span]) -> String {
    spans.map { "\($0.text) (\($0.label))" }.joinedList
  }

  private static func findings(in text: TaggedText) -> String {
    text.scheme.marksSpans
      ? list(text.spans) : text.tokens.map { $0.text + "/" + $0.tag }.joined(separator: " ")
  }
}

extension Analyzer {
  /// Analyzes a row, in its own tokens if it comes with any.
  func analysis(of row: DataRow) -> Analysis {
    row.givenSegments.map(analysis(of:)) ?? analysis(of: row.text)
  }

  func analyses(of rows: [DataRow]) -> [Analysis] { rows.flatMapBlocks { $0.map(analysis(of:)) } }
}

extension Double {
  /// A sentiment as "+0.42", "-0.10" or "0.00".
  var signedScore: String { (self >= 0.005 ? "+" : "") + fixed(2) }
}

extension [String] {
  fileprivate var joinedList: String { joined(separator: ", ") }
}
