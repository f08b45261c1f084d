/// Cuts texts into words, sentences or paragraphs.
public struct TokenizationRequest: AnswerRequest {
  /// The texts.
  public var input: TextInput
  /// The size of piece to cut.
  public var unit: Tokenizer.Unit
  /// The path of a model, to read texts as it does. A classifier also gives each text's features.
  public var model: String?

  /// Creates a request.
  public init(input: TextInput, unit: Tokenizer.Unit = .word, model: String? = nil) {
    self.input = input
    self.unit = unit
    self.model = model
  }

  /// The model, if there is one.
  public var resources: [String] { model.map { [$0] } ?? [] }

  /// Loads the model and opens the input.
  public func answers(in context: WorkflowContext) throws -> AnswerStream<TokenizedText> {
    let file = try model.map { try ModelFile(named: $0) }
    let rules = try file.flatMap(TokenizationRules.init(of:))
    let classifier = rules == nil ? try file.map(TextClassifier.init(file:)) : nil
    let source = try input.open(textColumns: file?.textColumns ?? [], in: context)
    return AnswerStream(source, answerColumns: ["token", "start", "end"]) { rows in
      rows.map { row in
        let pieces = pieces(of: row.text, tagger: rules, classifier: classifier?.scorer.features?.rules)
        return TokenizedText(text: row.text, pieces: pieces, classifier: classifier)
      }
    }
  }

  private func pieces(of text: String, tagger: TokenizationRules?, classifier: WordReader.Rules?)
    -> [TokenizedText.Piece]
  {
    if let tagger, unit == .word {
      let segments = SegmentedText(text, markup: input.markup ?? .html, rules: tagger)
      return zip(segments.tokens, segments.ranges).map(TokenizedText.Piece.init)
    }
    if let classifier, unit == .word {
      var reader = WordReader(classifier)
      var offsets = UTF8Offsets(in: text)
      return reader.words(in: text).map { .init(text: $0.word, range: offsets.range($0.range)) }
    }
    let markup = input.markup ?? classifier?.settings.markup ?? Markup(detectingIn: [text])
    return Tokenizer(unit: unit, markup: markup).tokens(in: text).map {
      .init(text: $0.text, range: $0.range)
    }
  }
}

/// A text, cut into pieces.
public struct TokenizedText: Sendable {
  /// A word, sentence or paragraph.
  public struct Piece: Sendable, Equatable {
    /// The piece as it is read, which may differ from how it is written.
    public let text: String
    /// Where it stands in the text.
    public let range: Range<String.Index>
  }

  /// The text.
  public let text: String
  /// Its pieces, in order.
  public let pieces: [Piece]

  let classifier: TextClassifier?

  /// The features that the request's model finds in the text, if it is a classifier.
  public var features: [String: Double]? { classifier?.features(of: text) }
}

extension TokenizedText: EncodableAnswer {
  func addMembers(to json: AnswerBuffer) {
    var offsets = CodePointOffsets(in: text)
    json.add("tokens", each: pieces) { JSONValue(piece: $0.text, at: offsets.range($0.range)) }
    guard let features else { return }
    json.add(
      "features",
      .object(features.sorted { $0.key < $1.key }.map { .init($0.key, JSONValue(score: $0.value)) }))
  }

  func forEachLine(_ body: ([String]) -> Void) {
    var offsets = CodePointOffsets(in: text)
    for piece in pieces { body(offsets.cells(of: piece.text, at: piece.range)) }
  }
}
