/// What a tagger or a gazetteer says of one text.
public struct TaggerAnswer: Sendable {
  /// The tokens and the spans.
  public let prediction: TaggedText
  /// Each token's most probable tags, if they were asked for.
  public internal(set) var hypotheses: [[Prediction.Hypothesis]]?
  /// Why each token got its tag, if that was asked.
  public internal(set) var explanations: [TagExplanation]?

  /// The labels of all the spans that the model can find, in alphabetical order.
  package var spanLabels: [String] = []
  /// A plain tag that is less probable than this is not given.
  var threshold = 0.0

  /// The token's tag, unless it is a plain one that falls short of the request's threshold.
  public func tag(of token: TaggedText.Token) -> String? {
    prediction.scheme.marksSpans || token.probability >= threshold ? token.tag : nil
  }
}

extension TaggerAnswer: EncodableAnswer {
  func addMembers(to json: AnswerBuffer) {
    var offsets = CodePointOffsets(in: prediction.text)
    json.add("tokens", each: prediction.tokens.enumerated()) { index, token in
      var value = JSONValue(
        piece: token.text, at: offsets.range(token.range),
        ["tag": JSONValue(tag(of: token)), "probability": JSONValue(score: token.probability)])
      if let ranked = hypotheses?[index] {
        value["probabilities"] = .object(ranked.map { .init($0.label, JSONValue(score: $0.probability)) })
      }
      if let explanation = explanations?[index] { value["explanation"] = explanation.json }
      return value
    }
    json.add("spans", spans: prediction.spans, in: prediction.text)
  }

  /// A line for each span or, where tags are plain, for each token.
  func forEachLine(_ body: ([String]) -> Void) {
    var offsets = CodePointOffsets(in: prediction.text)
    guard prediction.scheme.marksSpans else {
      for (index, token) in prediction.tokens.enumerated() {
        let place = offsets.cells(of: token.text, at: token.range)
        body(place + [tag(of: token) ?? "", token.probability.fixed(4)] + details(ofToken: index))
      }
      return
    }
    for span in prediction.spans {
      let place = offsets.cells(of: span.text, at: span.range)
      body(place + [span.label, span.probability.fixed(4)] + details(ofToken: span.tokens.lowerBound))
    }
  }

  private func details(ofToken index: Int) -> [String] {
    let alternatives = hypotheses.map { [$0[index].ranking] } ?? []
    guard let explanation = explanations?[index] else { return alternatives }
    return alternatives + [1, -1].map(explanation.strongestFeatures(sign:))
  }
}

extension AnswerBuffer {
  /// Adds the spans of `text`, or null if none were looked for.
  func add(_ key: String, spans: [TaggedText.Span]?, in text: String) {
    var offsets = CodePointOffsets(in: text)
    add(key, each: spans) {
      JSONValue(
        piece: $0.text, at: offsets.range($0.range),
        ["label": JSONValue($0.label), "probability": JSONValue(score: $0.probability)])
    }
  }
}
