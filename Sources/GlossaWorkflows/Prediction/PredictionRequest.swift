/// Runs a model of any kind on texts.
public struct PredictionRequest: AnswerRequest {
  /// The model's path, or `builtin:` and the name of a ready-made one.
  public var model: String
  /// The texts.
  public var input: TextInput
  /// How many of the most probable labels or tags to give.
  public var top: Int?
  /// The probability below which a classifier abstains, and a tagger drops a span.
  public var threshold: Double?
  /// Whether to give the words or features for and against each answer.
  public var explains = false
  /// For a tagger: the path of a gazetteer, or of a file of terms, whose terms override it.
  public var gazetteer: String?
  /// For a tagger or a lemmatizer: whether each text is one sentence, with spaces between its tokens.
  public var isPretokenized = false

  /// Creates a request.
  public init(model: String, input: TextInput) {
    self.model = model
    self.input = input
  }

  /// The model, and the gazetteer if there is one.
  public var resources: [String] { [model, gazetteer].compactMap { $0 } }

  /// Loads the model and opens the input.
  public func answers(in context: WorkflowContext) throws -> AnswerStream<ModelAnswer> {
    if let top, top < 1 { throw GlossaError.badRequest("\(setting: "top") must be 1 or more") }
    let file = try ModelFile(named: model, mapping: input.isInMemory)
    let rows = try input.open(textColumns: file.textColumns, in: context)
    switch file.kind {
    case "tagger", "gazetteer":
      if file.kind == "gazetteer" { try refuse(["top", "explains"], for: file) }
      let predictor = try TagPredictor(file: file, request: self, in: context)
      return AnswerStream(rows, answerColumns: predictor.columns) {
        predictor.answers(for: $0).map { ModelAnswer(tagging: $0) }
      }
    case "lemmatizer":
      try refuse(["top", "threshold", "explains", "gazetteer"], for: file)
      let lemmatizer = try Lemmatizer(file: file)
      return AnswerStream(rows, answerColumns: LemmatizerAnswer.columns) { block in
        block.map {
          ModelAnswer(lemmas: LemmatizerAnswer(tokens(of: $0, rules: lemmatizer.rules), by: lemmatizer))
        }
      }
    default:
      try refuse(["gazetteer", "isPretokenized"], for: file)
      return try classifications(of: rows, by: file)
    }
  }

  /// Cuts a row into sentences and tokens, unless it comes with tokens of its own.
  func tokens(of row: DataRow, rules: TokenizationRules) -> RowTokens {
    if let given = row.givenSegments { return .whole(given) }
    let cuts =
      isPretokenized
      ? TextCuts(cuttingAtSpaces: row.text) : TextCuts(row.text, markup: input.markup ?? .html, rules: rules)
    return row.isLong ? .long(cuts) : .whole(cuts.segments)
  }

  private func classifications(of source: TextRows, by file: ModelFile) throws -> AnswerStream<ModelAnswer> {
    var classifier = try TextClassifier(file: file)
    if let threshold { classifier.threshold = threshold }
    let top = top.map { min($0, file.labels.count) }
    let columns = ClassifierAnswer.columns(
      top: top, isMultiLabel: classifier.isMultiLabel, isOrdered: classifier.isOrdered, explains: explains)
    let isMultiLabel = classifier.isMultiLabel
    return AnswerStream(source, answerColumns: columns) {
      guard let rows = try source.nextBatch() else { return nil }
      // A whole batch at once, since an encoder packs texts of like length together.
      let predictions = classifier.predictions(for: rows.map(\.text))
      return AnswerStream.Batch(rows: rows) { block in
        block.map { index in
          let text = rows[index].text
          let answer = ClassifierAnswer(
            prediction: predictions[index], explanation: explains ? classifier.explanation(for: text) : nil,
            text: text, modelLabels: file.labels, isMultiLabel: isMultiLabel, top: top)
          return ModelAnswer(classification: answer)
        }
      }
    }
  }

  /// Throws if any of these settings was given, since they mean nothing to this kind of model.
  private func refuse(_ settings: [String], for file: ModelFile) throws {
    let given = [
      "top": top != nil, "threshold": threshold != nil, "explains": explains, "gazetteer": gazetteer != nil,
      "isPretokenized": isPretokenized,
    ]
    guard let name = settings.first(where: { given[$0] == true }) else { return }
    throw GlossaError.badRequest("\(setting: name) does not apply to a \(file.kind)", remedy: "Leave it out.")
  }
}
