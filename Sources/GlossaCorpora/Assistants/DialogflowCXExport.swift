import Glossa

extension AssistantExport {
  /// Reads a Dialogflow CX agent: `intents/NAME/NAME.json`, with its phrases in `trainingPhrases/LOCALE.json`.
  init(dialogflowCX agent: Folder, context: ReadingContext) throws {
    self.init(format: .dialogflowCX, name: agent.path)
    for folder in agent.folder("intents")?.folders ?? [] {
      // A folder's name has the characters replaced that a file system would refuse, so the real name is inside.
      let definition = try folder.files.first { $0.name.hasSuffix(".json") }.map {
        try JSONDocument($0, context: context)
      }
      let name = definition?.root["displayName"]?.string ?? folder.name
      let files = folder.folder("trainingPhrases")?.files.filter { $0.name.hasSuffix(".json") } ?? []
      if files.isEmpty { intents.append(Intent(name: name, file: folder.path)) }
      var types: [String: String] = [:]
      for parameter in definition?.root[each: "parameters"] ?? [] {
        types[parameter["id"]?.string ?? ""] = parameter["entityType"]?.string.map { String($0.dropFirst()) }
      }
      for file in files {
        let document = try JSONDocument(file, context: context)
        let samples = document.elements(of: document.root, under: "trainingPhrases").map(Self.sample)
        intents.append(
          Intent(
            name: name, locale: String(file.name.dropLast(5)), file: file.path, samples: samples,
            slotTypes: types))
      }
    }
    for type in agent.folder("entityTypes")?.folders ?? [] {
      for file in type.folder("entities")?.files ?? [] where file.name.hasSuffix(".json") {
        let entries = try JSONDocument(file, context: context).root[each: "entities"]
        lists.append(ValueList(type.name, locale: String(file.name.dropLast(5)), entries: entries))
      }
    }
  }

  /// Reads intents as Dialogflow's API gives them: one, a list, or a list under `intents`.
  init?(dialogflowIntents document: JSONDocument) {
    let listed = document.root["intents"]?.array ?? document.root.array ?? [document.root]
    func key(of intent: JSONValue) -> String? {
      ["trainingPhrases", "training_phrases"].first { intent[$0] != nil }
    }
    guard
      listed.contains(where: { intent in key(of: intent).flatMap { intent[each: $0].first?["parts"] } != nil }
      )
    else { return nil }
    self.init(format: .dialogflowCX, name: document.file)
    for (index, intent) in listed.enumerated() {
      let base = document.root["intents"] == nil ? [] : ["intents", String(index)]
      let samples = document.elements(of: intent, under: key(of: intent) ?? "", base: base).map(Self.sample)
      let name = (intent["displayName"] ?? intent["display_name"])?.string ?? ""
      intents.append(Intent(name: name, file: document.file, samples: samples))
    }
  }

  private static func sample(_ phrase: JSONValue, at location: RowLocation) -> Sample {
    let row = DataRow(parts: phrase[each: "parts"], at: location) { part in
      (part["parameterId"] ?? part["parameter_id"] ?? part["alias"])?.string
    }
    return .text(row)
  }
}

extension NamedFormat {
  static let dialogflowCX = NamedFormat("dialogflow-cx", title: "Dialogflow CX agent")
}

extension FolderFormat {
  static let dialogflowCX = FolderFormat(.dialogflowCX) { folder, context in
    let root = folder.first(depth: 2) { agent in
      agent.folder("intents")?.folders.contains { $0.folder("trainingPhrases") != nil } ?? false
    }
    return try root.map { try AssistantExport(dialogflowCX: $0, context: context).contents(context: context) }
  }
}

extension JSONFormat {
  static let dialogflowCX = JSONFormat(.dialogflowCX) { document, context in
    try AssistantExport(dialogflowIntents: document)?.reader(context: context)
  }
}
