/// Finds language, sentiment, names, lemmas and parts of speech, with the ready-made models.
public struct AnalysisRequest: AnswerRequest {
  /// The texts.
  public var input: TextInput
  /// What to find beside the language.
  public var parts = Analyzer.Parts.all
  /// Sentences or paragraphs, to score each one's sentiment too.
  public var unit: Tokenizer.Unit?
  /// How many of the most probable languages to list, if any.
  public var top: Int?
  /// The path of a classifier to run too, on texts in its language.
  public var classifier: String?
  /// The path of a tagger or gazetteer to run too, on texts in its language.
  public var tagger: String?
  /// How each text's language is told.
  public var languages = LanguageSettings()
  /// Whether to show the terms that the sentiment model is given.
  package var explains = false

  /// Creates a request for everything.
  public init(input: TextInput) { self.input = input }

  /// The classifier and the tagger, if there are any.
  public var resources: [String] { [classifier, tagger].compactMap { $0 } }

  /// Loads the models and opens the input.
  public func answers(in context: WorkflowContext) throws -> AnswerStream<AnalysisAnswer> {
    let parts = unit == nil && !explains ? parts : parts.union(.sentiment)
    let analyzer = try analyzer(parts: parts)
    let layout = AnalysisLayout(analyzer, parts: parts, listsLanguages: top != nil, explains: explains)
    return AnswerStream(try open(for: analyzer, in: context), answerColumns: layout.fields.map(\.name)) {
      rows in
      rows.map { AnalysisAnswer(analysis: analyzer.analysis(of: $0), layout: layout) }
    }
  }

  func analyzer(parts: Analyzer.Parts) throws -> Analyzer {
    var analyzer = try languages.analyzer(parts: parts, markup: input.markup)
    analyzer.hypothesisCount = top ?? 1
    analyzer.passageUnit = unit
    if let classifier { analyzer.classifiers = [try TextClassifier(file: ModelFile(named: classifier))] }
    if let tagger { analyzer.taggers = [try ModelFile(named: tagger).tagger()] }
    return analyzer
  }

  func open(for analyzer: Analyzer, in context: WorkflowContext) throws -> TextRows {
    try input.open(textColumns: analyzer.classifiers.first?.file.textColumns ?? [], in: context)
  }
}

extension Analyzer {
  /// Analyzes a row, in its own tokens if it comes with any.
  func analysis(of row: DataRow) -> Analysis {
    row.givenSegments.map(analysis(of:)) ?? analysis(of: row.text)
  }
}
