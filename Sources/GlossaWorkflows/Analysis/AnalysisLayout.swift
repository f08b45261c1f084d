/// Which findings a request's answers hold, and how each is put in words.
struct AnalysisLayout: Sendable {
  /// A column of a table, or a line of a text's description.
  struct Field: Sendable {
    let name: String
    /// The finding, given a way to write a sentiment. There is none where a model does not apply.
    let value: @Sendable (Analysis, (Double) -> String) -> String?
  }

  let listsLanguages: Bool
  let unit: Tokenizer.Unit?
  /// Gives the terms that the sentiment model read, if they were asked for.
  let explainer: Analyzer?
  private(set) var fields: [Field] = []

  init(_ analyzer: Analyzer, parts: Analyzer.Parts, listsLanguages: Bool, explains: Bool = false) {
    self.listsLanguages = listsLanguages
    unit = analyzer.passageUnit
    explainer = explains ? analyzer : nil
    add("language") { $0.language }
    if listsLanguages {
      add("languages") {
        Self.list($0.languageHypotheses.map { "\($0.language) \($0.probability.asPercentage)" })
      }
    }
    if parts.contains(.sentiment) { fields.append(Field(name: "sentiment") { $0.sentiment.map($1) }) }
    if explains { add("sentiment_terms") { analyzer.sentimentTerms(of: $0) } }
    if let unit { fields.append(Field(name: unit.name + "s", value: Self.passages)) }
    if parts.contains(.entities) { add("entities") { $0.entities.map(Self.list(spans:)) } }
    if parts.contains(.lemmas) { add("lemmas") { Self.words(of: $0, \.lemma) } }
    if parts.contains(.partsOfSpeech) {
      add("pos") { Self.words(of: $0) { token in token.partOfSpeech.map { token.text + "/" + $0 } } }
    }
    if !analyzer.classifiers.isEmpty {
      add("classifier") { $0.classifierResults[0].map { Self.list($0.labels) } }
      add("probability") { $0.classifierResults[0]?.probability.fixed(4) }
    }
    if !analyzer.taggers.isEmpty { add("tagger") { $0.taggerResults[0].map(Self.findings) } }
  }

  private mutating func add(_ name: String, _ value: @escaping @Sendable (Analysis) -> String?) {
    fields.append(Field(name: name) { analysis, _ in value(analysis) })
  }

  @Sendable private static func passages(of analysis: Analysis, score: (Double) -> String) -> String? {
    guard let passages = analysis.passages else { return nil }
    return list(passages.map { "\($0.text.quoted(limit: 30)) \(score($0.score))" })
  }

  private static func words(of analysis: Analysis, _ word: (Analysis.Token) -> String?) -> String? {
    guard let tokens = analysis.tokens else { return nil }
    let words = tokens.compactMap(word)
    return words.count == tokens.count ? words.joined(separator: " ") : nil
  }

  private static func findings(in text: TaggedText) -> String {
    text.scheme.marksSpans
      ? list(spans: text.spans) : text.tokens.map { $0.text + "/" + $0.tag }.joined(separator: " ")
  }

  private static func list(spans: [TaggedText.Span]) -> String {
    list(spans.map { "\($0.text) (\($0.label))" })
  }

  private static func list(_ items: [String]) -> String { items.joined(separator: ", ") }
}
