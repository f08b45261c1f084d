// The parts of explanations that answers show.

extension Explanation {
  /// The words that speak most for the label (a `sign` of 1) or against it (-1), with repeats added up.
  package func strongestWords(sign: Double) -> [(text: String, contribution: Double)] {
    let totals = Dictionary(words.lazy.map { ($0.text.lowercased(), $0.contribution) }, uniquingKeysWith: +)
    let ranked = totals.filter { $0.value * sign >= 0.005 }.sorted {
      ($0.value * sign, $1.key) > ($1.value * sign, $0.key)
    }
    return ranked.prefix(6).map { ($0.key, $0.value) }
  }

  func addMembers(to json: AnswerBuffer, text: String) {
    var offsets = CodePointOffsets(in: text)
    json.add("label", JSONValue(label))
    json.add("rival", JSONValue(rival))
    json.add("score", JSONValue(score: score))
    json.add("bias", JSONValue(score: bias))
    json.add("words", each: words) {
      JSONValue(
        piece: $0.text, at: offsets.range($0.range), ["contribution": JSONValue(score: $0.contribution)])
    }
    json.add("features", each: features, \.contributionJSON)
  }
}

extension TagExplanation {
  /// The features that speak most for the tag (a `sign` of 1) or against it (-1), with their weights.
  package func strongestFeatures(sign: Double) -> String {
    let strongest = (sign > 0 ? features : features.reversed()).prefix(4).filter { $0.weight * sign >= 0.005 }
    return strongest.map { "\($0.name) \($0.weight.asContribution)" }.joined(separator: ", ")
  }

  var json: JSONValue {
    [
      "tag": JSONValue(tag), "rival": JSONValue(rival), "score": JSONValue(score: score),
      "features": .array(features.map(\.contributionJSON)),
    ]
  }
}

extension WeightedFeature {
  fileprivate var contributionJSON: JSONValue {
    ["name": JSONValue(name), "contribution": JSONValue(score: weight)]
  }
}

extension [Prediction.Hypothesis] {
  /// "NOUN 80.0%, VERB 20.0%".
  package var ranking: String { map { "\($0.label) \($0.probability.asPercentage)" }.joined(separator: ", ") }
}

extension Double {
  /// "+0.42", "-0.10" or "+0.00".
  package var asContribution: String { (self > -0.005 ? "+" : "") + fixed(2) }
}
