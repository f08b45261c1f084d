/// What a classifier says of one text.
public struct ClassifierAnswer: Sendable {
  /// The label, and every label's probability.
  public let prediction: Prediction
  /// The words for and against the label, if they were asked for.
  public let explanation: Explanation?

  let text: String
  let modelLabels: [String]
  let isMultiLabel: Bool
  let top: Int?

  /// The labels to show people: as many as were asked for, or else those that the text is given.
  package var shownHypotheses: [Prediction.Hypothesis] {
    guard isMultiLabel, top == nil else { return prediction.hypotheses(maximumCount: top ?? 1) }
    let given = prediction.labelsIgnoringThreshold
    return prediction.hypotheses(maximumCount: .max).filter { given.contains($0.label) }
  }
}

extension ClassifierAnswer: EncodableAnswer {
  static func columns(top: Int?, isMultiLabel: Bool, isOrdered: Bool, explains: Bool) -> [String] {
    var names = ["predicted_label", "probability"]
    for rank in 1..<(top ?? 1) { names += ["predicted_label_\(rank + 1)", "probability_\(rank + 1)"] }
    if isMultiLabel { names.append("predicted_labels") }
    if isOrdered { names.append("predicted_score") }
    names.append("known_feature_count")
    return names + (explains ? ["words_for", "words_against"] : [])
  }

  func addMembers(to json: AnswerBuffer) {
    json.add("label", JSONValue(prediction.label))
    json.add("probability", JSONValue(prediction.distribution[prediction.bestIndex]))
    if let score = prediction.score { json.add("score", JSONValue(score)) }
    json.addObject("probabilities") {
      for index in prediction.rankedIndices(count: top ?? .max) {
        json.add(modelLabels[index], JSONValue(prediction.distribution[index]))
      }
    }
    json.add("known_feature_count", JSONValue(prediction.knownFeatureCount))
    if isMultiLabel { json.add("labels", JSONValue(prediction.labels)) }
    if let explanation { json.addObject("explanation") { explanation.addMembers(to: json, text: text) } }
  }

  func forEachLine(_ body: ([String]) -> Void) {
    var cells = prediction.hypotheses(maximumCount: top ?? 1).flatMap { [$0.label, $0.probability.fixed(4)] }
    cells[0] = prediction.label ?? ""
    if isMultiLabel { cells.append(prediction.labels.joined(separator: ", ")) }
    if let score = prediction.score { cells.append(score.fixed(4)) }
    cells.append(String(prediction.knownFeatureCount))
    if let explanation {
      cells += [1, -1].map { explanation.strongestWords(sign: $0).map(\.text).joined(separator: ", ") }
    }
    body(cells)
  }
}
