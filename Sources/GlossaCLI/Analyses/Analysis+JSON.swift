import Glossa
import GlossaAnalyzers

extension Analysis {
  /// The analysis as `analyze --json` gives it.
  func json(showsHypotheses: Bool, unit: Tokenizer.Unit?) -> JSONValue {
    var members: [JSONValue.Member] = [
      .init("language", JSONValue(language)),
      .init("language_probability", languageHypotheses.first.map { Self.json($0.probability) } ?? .null),
    ]
    if showsHypotheses {
      members.append(
        .init("languages", .object(languageHypotheses.map { .init($0.language, Self.json($0.probability)) })))
    }
    members.append(.init("sentiment", sentiment.map(Self.json) ?? .null))
    if let unit {
      let scores = pieces(passages) { ($0.text, $0.range, ["sentiment": Self.json($0.score)]) }
      members.append(.init(unit.name + "s", scores))
    }
    members.append(.init("entities", entities?.json(in: text) ?? .null))
    let words = pieces(tokens) {
      ($0.text, $0.range, ["lemma": JSONValue($0.lemma), "pos": JSONValue($0.partOfSpeech)])
    }
    members.append(.init("tokens", words))
    members += classifierResults.map { .init("classifier", $0.map(Self.json) ?? .null) }
    members += taggerResults.map { .init("tagger", $0.map { TaggerAnswer($0).json } ?? .null) }
    return .object(members)
  }

  private func pieces<Piece>(
    _ pieces: [Piece]?, _ describe: (Piece) -> (String, Range<String.Index>, KeyValuePairs<String, JSONValue>)
  ) -> JSONValue {
    var offsets = CodePointOffsets(in: text)
    let objects = pieces?.map(describe).map { JSONValue(piece: $0, at: offsets.range($1), $2) }
    return objects.map(JSONValue.array) ?? .null
  }

  private static func json(_ number: Double) -> JSONValue { JSONValue(Float(number)) }

  private static func json(_ prediction: Prediction) -> JSONValue {
    [
      "label": JSONValue(prediction.label), "probability": json(prediction.probability),
      "labels": JSONValue(prediction.labels),
    ]
  }
}

extension TaggerAnswer {
  /// The answer with no threshold, alternatives or explanations.
  init(_ prediction: TaggedText) {
    self.init(prediction: prediction, spanLabels: [], threshold: 0, hypotheses: nil, explanations: nil)
  }
}
