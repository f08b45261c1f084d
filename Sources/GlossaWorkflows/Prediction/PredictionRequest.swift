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
    try answers(of: LoadedModel(ModelFile(named: model, mapping: input.isInMemory)), in: context)
  }

  /// The answers of a model that is loaded already, in place of ``model``.
  func answers(of loaded: LoadedModel, in context: WorkflowContext) throws -> AnswerStream<ModelAnswer> {
    let source = try input.open(textColumns: loaded.file.textColumns, in: context)
    let predictor = try Predictor(loaded, request: self) {
      try gazetteer.map { try Gazetteer(modelOrTermsAt: $0, in: context) }
    }
    return AnswerStream(source, answerColumns: predictor.columns) {
      try source.nextBatch().map { AnswerStream.Batch(rows: $0, answers: predictor.prepare($0)) }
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

  /// Throws if any of these settings was given, since they mean nothing to this kind of model.
  func refuse(_ settings: [String], for file: ModelFile) throws {
    let given = [
      "top": top != nil, "threshold": threshold != nil, "explains": explains, "gazetteer": gazetteer != nil,
      "isPretokenized": isPretokenized,
    ]
    guard let name = settings.first(where: { given[$0] == true }) else { return }
    throw GlossaError.badRequest(
      "\(setting: name) does not apply to \(file.kind.withArticle)", remedy: "Leave it out.")
  }
}
