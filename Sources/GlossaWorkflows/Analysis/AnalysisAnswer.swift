/// What the ready-made models, and the caller's own, say of one text.
public struct AnalysisAnswer: Sendable {
  /// The findings.
  public let analysis: Analysis

  let layout: AnalysisLayout

  /// Each finding in words for people. It has no value where a model does not apply to the text's language.
  package var findings: [(name: String, value: String?)] {
    layout.fields.map { field in (field.name, field.value(analysis) { $0.asSentiment }) }
  }
}

extension AnalysisAnswer: EncodableAnswer {
  func addMembers(to json: AnswerBuffer) {
    let hypotheses = analysis.languageHypotheses
    json.add("language", JSONValue(analysis.language))
    json.add("language_probability", JSONValue(score: hypotheses.first?.probability))
    if layout.listsLanguages {
      json.add("languages", .object(hypotheses.map { .init($0.language, JSONValue(score: $0.probability)) }))
    }
    json.add("sentiment", JSONValue(score: analysis.sentiment))
    if let explainer = layout.explainer {
      json.add("sentiment_terms", JSONValue(explainer.sentimentTerms(of: analysis)))
    }
    if let unit = layout.unit {
      var offsets = CodePointOffsets(in: analysis.text)
      json.add(unit.name + "s", each: analysis.passages) {
        JSONValue(piece: $0.text, at: offsets.range($0.range), ["sentiment": JSONValue(score: $0.score)])
      }
    }
    json.add("entities", spans: analysis.entities, in: analysis.text)
    var offsets = CodePointOffsets(in: analysis.text)
    json.add("tokens", each: analysis.tokens) {
      JSONValue(
        piece: $0.text, at: offsets.range($0.range),
        ["lemma": JSONValue($0.lemma), "pos": JSONValue($0.partOfSpeech)])
    }
    for result in analysis.classifierResults { json.add("classifier", result.map(Self.json) ?? .null) }
    for result in analysis.taggerResults {
      guard let result else {
        json.add("tagger", .null)
        continue
      }
      json.addObject("tagger") { TaggerAnswer(result).addMembers(to: json) }
    }
  }

  func forEachLine(_ body: ([String]) -> Void) {
    body(layout.fields.map { field in field.value(analysis) { $0.fixed(4) } ?? "" })
  }

  private static func json(_ prediction: Prediction) -> JSONValue {
    [
      "label": JSONValue(prediction.label), "probability": JSONValue(score: prediction.probability),
      "labels": JSONValue(prediction.labels),
    ]
  }
}

extension Double {
  /// A sentiment as "+0.42", "-0.10" or "0.00".
  package var asSentiment: String { (self >= 0.005 ? "+" : "") + fixed(2) }
}
