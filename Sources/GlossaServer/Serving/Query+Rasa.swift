import GlossaWorkflows

// Rasa's `POST /model/parse`.
extension Query {
  /// How many intents Rasa's own classifiers rank.
  private static let rankingLength = 10

  init(parsing request: HTTPRequest, with service: PredictionService) throws {
    guard request.query["emulation_mode"] == nil else {
      throw HTTPError(.badRequest, "Only Rasa's own form is offered. Leave out emulation_mode.")
    }
    let body = try request.jsonObject()
    // Rasa's clients name no model, so the first one answers them.
    try self.init(model: request.query["model"] ?? service.models.first?.name, of: service, howToName: "")
    guard classifies || tags else { throw cannot("intents or entities") }
    guard let text = try body.string("text") else {
      throw HTTPError(.badRequest, #"Give "text", the message to parse."#)
    }
    texts = [text]
    response = { HTTPResponse(json: Self.parseResult(of: $0[0], text: text)) }
  }

  private static func parseResult(of answer: ModelAnswer, text: String) -> JSONValue {
    let prediction = answer.classification?.prediction
    let hypotheses = prediction?.hypotheses(maximumCount: rankingLength) ?? []
    var ranking = hypotheses.map { intent($0.label, confidence: $0.probability) }
    if let prediction, prediction.label == nil {
      // Rasa's name for an abstention, which goes before the intents that fell short.
      ranking.insert(intent("nlu_fallback", confidence: 1 - prediction.probability), at: 0)
    }
    return [
      "text": JSONValue(text), "intent": ranking.first ?? intent(nil, confidence: 0),
      "entities": .array(answer.tagging.map(entities) ?? []), "intent_ranking": .array(ranking),
    ]
  }

  private static func intent(_ name: String?, confidence: Double) -> JSONValue {
    ["name": JSONValue(name), "confidence": JSONValue(score: confidence)]
  }

  private static func entities(in answer: TaggerAnswer) -> [JSONValue] {
    var offsets = CodePointOffsets(in: answer.text)
    return answer.prediction.spans.map { span in
      let place = offsets.range(span.range)
      let confidence = JSONValue(score: span.probability)
      // Rasa's server writes `confidence_entity`, and its OpenAPI description has `confidence`.
      return [
        "entity": JSONValue(span.label), "start": JSONValue(place.lowerBound),
        "end": JSONValue(place.upperBound),
        "value": JSONValue(answer.value(of: span) ?? span.text), "confidence_entity": confidence,
        "confidence": confidence,
        "extractor": "Glossa",
      ]
    }
  }
}
