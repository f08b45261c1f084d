/// What a lemmatizer says of one text.
public struct LemmatizerAnswer: Sendable {
  /// The text, into which the tokens' ranges point.
  public let text: String
  /// Every token, with its lemma.
  public let tokens: [Lemmatizer.Token]

  init(_ segments: SegmentedText, by lemmatizer: Lemmatizer) {
    text = segments.text
    tokens = lemmatizer.tokens(in: segments)
  }
}

extension LemmatizerAnswer: EncodableAnswer {
  static let columns = ["token", "start", "end", "predicted_lemma"]

  func addMembers(to json: AnswerBuffer) {
    var offsets = CodePointOffsets(in: text)
    json.add("tokens", each: tokens) {
      JSONValue(piece: $0.text, at: offsets.range($0.range), ["lemma": JSONValue($0.lemma)])
    }
  }

  func forEachLine(_ body: ([String]) -> Void) {
    var offsets = CodePointOffsets(in: text)
    for token in tokens { body(offsets.cells(of: token.text, at: token.range) + [token.lemma]) }
  }
}
