import GlossaWorkflows

// Hugging Face's inference API: {"inputs": …, "parameters": {…}}, as its `InferenceClient` sends it.
extension Query {
  private static let textTask = "text-classification"
  private static let tokenTask = "token-classification"

  /// Reads a request to `/`, `/models/NAME` or `/models/NAME/pipeline/TASK`.
  init(inferring body: JSONValue, at path: String, with service: PredictionService) throws {
    let parts = path.trimmingPrefix("/models").dropFirst().split(separator: "/pipeline/").map(String.init)
    try self.init(model: parts.first, of: service, howToName: "Post to /models/NAME.")
    let isSingle = body["inputs"]?.string != nil
    guard let inputs = try body["inputs"]?.string.map({ [$0] }) ?? body.strings("inputs") else {
      throw HTTPError(.badRequest, #"Give "inputs", a string or a list of them, or post to /v1/predict."#)
    }
    texts = inputs
    let parameters = body["parameters"] ?? [:]
    let task = parts.count > 1 ? parts[1] : task(suggestedBy: parameters)
    switch task {
    case Self.textTask where classifies: try classifyTexts(with: parameters)
    case Self.tokenTask where tags: try classifyTokens(with: parameters, isSingle: isSingle)
    default: throw cannot(task.quoted())
    }
  }

  /// The client does not say which task it wants. Its parameters may, and otherwise the model's kind decides.
  private func task(suggestedBy parameters: JSONValue) -> String {
    let signs: KeyValuePairs = [
      "candidate_labels": "zero-shot-classification", "aggregation_strategy": Self.tokenTask,
      "ignore_labels": Self.tokenTask, "stride": Self.tokenTask, "top_k": Self.textTask,
      "function_to_apply": Self.textTask,
    ]
    let sign = signs.first { parameters[$0.key] ?? .null != .null }
    return sign?.value ?? (classifies ? Self.textTask : Self.tokenTask)
  }

  /// A list of labels and scores for each text, even for a single one.
  private mutating func classifyTexts(with parameters: JSONValue) throws {
    guard try parameters.string("function_to_apply") != "none" else {
      throw HTTPError(.badRequest, #"Scores are always probabilities. Leave out "function_to_apply"."#)
    }
    let top = try parameters.count("top_k") ?? .max
    response = { answers in
      let rankings = answers.map { $0.classification?.prediction.hypotheses(maximumCount: top) ?? [] }
      let lists = rankings.map { ranking in
        JSONValue.array(
          ranking.map { ["label": JSONValue($0.label), "score": JSONValue(score: $0.probability)] })
      }
      return HTTPResponse(json: .array(lists))
    }
  }

  private mutating func classifyTokens(with parameters: JSONValue, isSingle: Bool) throws {
    let joinsTokens = try parameters.string("aggregation_strategy") != "none"
    let ignored = try parameters.strings("ignore_labels")
    response = { answers in
      let lists = answers.compactMap(\.tagging).map {
        JSONValue.array(Self.entities(in: $0, joinsTokens: joinsTokens, ignoring: ignored))
      }
      return HTTPResponse(json: isSingle && lists.count == 1 ? lists[0] : .array(lists))
    }
  }

  /// The spans as entity groups, or else each token.
  private static func entities(in answer: TaggerAnswer, joinsTokens: Bool, ignoring labels: [String]?)
    -> [JSONValue]
  {
    let ignored = Set(labels ?? (answer.scheme.marksSpans ? [answer.scheme.outsideTag] : []))
    var offsets = CodePointOffsets(in: answer.text)
    func entity(_ label: String, _ word: String, _ range: Range<String.Index>, _ score: Double) -> JSONValue {
      let place = offsets.range(range)
      return [
        joinsTokens ? "entity_group" : "entity": JSONValue(label), "score": JSONValue(score: score),
        "word": JSONValue(word), "start": JSONValue(place.lowerBound), "end": JSONValue(place.upperBound),
      ]
    }
    if joinsTokens, answer.scheme.marksSpans {
      let spans = answer.prediction.spans.filter { !ignored.contains($0.label) }
      return spans.map { entity($0.label, $0.text, $0.range, $0.probability) }
    }
    let tokens = answer.prediction.tokens.filter { !ignored.contains($0.tag) }
    return tokens.map { entity($0.tag, $0.text, $0.range, $0.probability) }
  }
}
