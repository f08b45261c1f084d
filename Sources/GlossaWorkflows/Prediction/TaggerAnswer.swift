/// What a tagger or a gazetteer says of one text.
public struct TaggerAnswer: Sendable {
  /// The answer to a run of the text's sentences.
  package struct Part: Sendable {
    package let prediction: TaggedText
    package var hypotheses: [[Prediction.Hypothesis]]?
    package var explanations: [TagExplanation]?
  }

  /// The text, into which all ranges point.
  public let text: String

  let content: PartedAnswer<Part>
  package let scheme: TagScheme
  /// The labels of all the spans that the model can find, in alphabetical order.
  package var spanLabels: [String] = []
  /// A plain tag that is less probable than this is not given.
  var threshold = 0.0
  /// What the spans stand for, if they are an assistant's slots.
  var values: CanonicalValues?

  /// The listed value that a slot's words stand for, or else those words; `nil` unless the model is an assistant.
  public func value(of span: TaggedText.Span) -> String? { values?.value(of: span) }

  /// The tokens and the spans.
  public var prediction: TaggedText { content.whole.prediction }

  /// Each token's most probable tags, if they were asked for.
  public var hypotheses: [[Prediction.Hypothesis]]? { content.whole.hypotheses }

  /// Why each token got its tag, if that was asked.
  public var explanations: [TagExplanation]? { content.whole.explanations }

  /// The token's tag, unless it is a plain one that falls short of the request's threshold.
  public func tag(of token: TaggedText.Token) -> String? {
    scheme.marksSpans || token.probability >= threshold ? token.tag : nil
  }

  /// Hands over the answer part by part, in little memory however long the text is.
  package func forEachPart(_ body: (Part) -> Void) { content.forEachPart(body) }
}

extension TaggerAnswer: EncodableAnswer {
  /// The answer with no threshold, alternatives or explanations.
  init(_ prediction: TaggedText) {
    self.init(text: prediction.text, content: .ready(Part(prediction: prediction)), scheme: prediction.scheme)
  }

  func addMembers(to json: AnswerBuffer) {
    var offsets = CodePointOffsets(in: text)
    var spans: [[TaggedText.Span]] = []
    json.addArray("tokens") {
      forEachPart { part in
        for index in part.prediction.tokens.indices {
          json.addElement(self.json(ofToken: index, in: part, offsets: &offsets))
        }
        spans.append(part.prediction.spans)
      }
    }
    json.add("spans", spans: spans.joined(), in: text, values: values)
  }

  /// A line for each span or, where tags are plain, for each token.
  func forEachLine(_ body: ([String]) -> Void) {
    var offsets = CodePointOffsets(in: text)
    forEachPart { part in
      for span in part.prediction.spans {
        let place = offsets.cells(of: span.text, at: span.range)
        body(place + [span.label, span.probability.fixed(4)] + part.details(ofToken: span.tokens.lowerBound))
      }
      guard !scheme.marksSpans else { return }
      for (index, token) in part.prediction.tokens.enumerated() {
        let place = offsets.cells(of: token.text, at: token.range)
        body(place + [tag(of: token) ?? "", token.probability.fixed(4)] + part.details(ofToken: index))
      }
    }
  }

  /// An assistant's slots in one cell of a table: "size=large; drink=latte".
  var slotCell: String {
    prediction.spans.map { "\($0.label)=\(value(of: $0) ?? $0.text)" }.joined(separator: "; ")
  }

  private func json(ofToken index: Int, in part: Part, offsets: inout CodePointOffsets) -> JSONValue {
    let token = part.prediction.tokens[index]
    var value = JSONValue(
      piece: token.text, at: offsets.range(token.range),
      ["tag": JSONValue(tag(of: token)), "probability": JSONValue(score: token.probability)])
    if let ranked = part.hypotheses?[index] {
      value["probabilities"] = .object(ranked.map { .init($0.label, JSONValue(score: $0.probability)) })
    }
    if let explanation = part.explanations?[index] { value["explanation"] = explanation.json }
    return value
  }
}

extension TaggerAnswer.Part {
  /// The cells for a token's alternatives and explanation, where there are any.
  fileprivate func details(ofToken index: Int) -> [String] {
    let alternatives = hypotheses.map { [$0[index].ranking] } ?? []
    guard let explanation = explanations?[index] else { return alternatives }
    return alternatives + [1, -1].map(explanation.strongestFeatures(sign:))
  }
}

extension AnswerBuffer {
  /// Adds the spans of `text`, or null if none were looked for.
  func add(
    _ key: String, spans: (some Sequence<TaggedText.Span>)?, in text: String, values: CanonicalValues? = nil
  ) {
    var offsets = CodePointOffsets(in: text)
    add(key, each: spans) { span in
      var json = JSONValue(
        piece: span.text, at: offsets.range(span.range),
        ["label": JSONValue(span.label), "probability": JSONValue(score: span.probability)])
      if let values { json["value"] = JSONValue(values.value(of: span)) }
      return json
    }
  }
}
