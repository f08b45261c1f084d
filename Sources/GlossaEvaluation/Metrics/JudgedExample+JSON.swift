import Glossa

extension JudgedExample {
  /// The example under the keys of a corpus, so that a file of them can be corrected and trained on, with the
  /// model's answer beside it.
  var json: JSONValue {
    var json: JSONValue = [:]
    json["id"] = id.map(JSONValue.string)
    switch content {
    case .text(let text, _): json["text"] = .string(text)
    case .tokens(let tokens, _): json["tokens"] = JSONValue(tokens)
    }
    json[answerKey] = value(of: actual)
    json["predicted_" + answerKey] = value(of: predicted)
    if let slots = slots?.json {
      for key in ["tokens", "tags", "predicted_tags"] { json[key] = slots[key] }
    }
    json["probability"] = JSONValue(probability)
    json["location"] = location.map { .string($0.description) }
    return json
  }

  var answerKey: String {
    switch content {
    case .text(_, let isMultiLabel): isMultiLabel ? "labels" : "label"
    case .tokens: "tags"
    }
  }

  func value(of answers: [String]) -> JSONValue {
    answerKey == "label" ? JSONValue(answers.first) : JSONValue(answers)
  }
}
