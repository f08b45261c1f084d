import Glossa

extension AssistantExport {
  /// Reads a Watson Assistant workspace, a SwiftNLC data set, or the `tag` and `patterns` of chatbot tutorials.
  init?(watson document: JSONDocument, log: WarningLog) {
    let base = document.root["workspace"]?["intents"] == nil ? [] : ["workspace"]
    let root = base.isEmpty ? document.root : document.root["workspace"] ?? .null
    func samplesKey(of intent: JSONValue) -> String? {
      ["examples", "utterances", "patterns", "samples"].first { intent[$0]?.array != nil }
    }
    guard root[each: "intents"].contains(where: { samplesKey(of: $0) != nil }) else { return nil }
    self.init(format: .watson, name: document.file)
    let titles = Self.actionTitles(in: root)
    for (index, intent) in root[each: "intents"].enumerated() {
      let examples = document.elements(
        of: intent, under: samplesKey(of: intent) ?? "", base: base + ["intents", String(index)])
      let name = (intent["intent"] ?? intent["tag"] ?? intent["name"])?.scalarText ?? ""
      intents.append(
        Intent(
          name: titles[name] ?? name, locale: root["language"]?.string, file: document.file,
          samples: examples.map(Self.sample)))
    }
    lists = root[each: "entities"].map { ValueList($0["entity"]?.string ?? "", entries: $0[each: "values"]) }
    findsListedValues = true
    for (example, location) in document.elements(of: root, under: "counterexamples", base: base) {
      log.count(.counterexample, at: location, example["text"]?.string?.quoted())
    }
  }

  /// The title of the action that each intent starts. An actions skill only numbers its intents.
  private static func actionTitles(in workspace: JSONValue) -> [String: String] {
    func intents(in condition: JSONValue) -> [String] {
      condition["intent"]?.string.map { [$0] }
        ?? (condition[each: "and"] + condition[each: "or"]).flatMap(intents)
    }
    var titles: [String: String] = [:]
    for action in workspace[each: "actions"] {
      guard let title = action["title"]?.string, !title.isBlank else { continue }
      for intent in intents(in: action["condition"] ?? .null) where titles[intent] == nil {
        titles[intent] = title
      }
    }
    return titles
  }

  private static func sample(_ example: JSONValue, at location: RowLocation) -> Sample {
    var row = DataRow(text: (example["text"] ?? example).scalarText ?? "", location: location)
    if let mentions = example["mentions"] { row.setOffsetSpans(mentions, title: "\"mentions\"") }
    return .text(row)
  }
}

extension Concern {
  static let counterexample = Concern("counterexample", "counterexample", "left out for having no intent")
}

extension JSONFormat {
  static let watson = JSONFormat(.watson) { document, context in
    try AssistantExport(watson: document, log: context.log)?.reader(context: context)
  }
}
