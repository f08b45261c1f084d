/// What a lemmatizer says of one text.
public struct LemmatizerAnswer: Sendable {
  /// The text, into which the tokens' ranges point.
  public let text: String

  private let content: PartedAnswer<[Lemmatizer.Token]>

  init(_ tokens: RowTokens, by lemmatizer: Lemmatizer) {
    text = tokens.text
    content = PartedAnswer(to: tokens) { lemmatizer.tokens(in: $0) }
  }

  /// Every token, with its lemma.
  public var tokens: [Lemmatizer.Token] { content.whole }

  /// Hands over each token, in little memory however long the text is.
  package func forEachToken(_ body: (Lemmatizer.Token) -> Void) { content.forEachPart { $0.forEach(body) } }
}

extension LemmatizerAnswer: EncodableAnswer {
  static let columns = ["token", "start", "end", "predicted_lemma"]

  func addMembers(to json: AnswerBuffer) {
    var offsets = CodePointOffsets(in: text)
    json.addArray("tokens") {
      forEachToken {
        json.addElement(
          JSONValue(piece: $0.text, at: offsets.range($0.range), ["lemma": JSONValue($0.lemma)]))
      }
    }
  }

  func forEachLine(_ body: ([String]) -> Void) {
    var offsets = CodePointOffsets(in: text)
    forEachToken { body(offsets.cells(of: $0.text, at: $0.range) + [$0.lemma]) }
  }
}
