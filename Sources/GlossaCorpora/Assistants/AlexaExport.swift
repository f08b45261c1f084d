import Glossa

extension AssistantExport {
  /// Reads an Alexa interaction model. The samples that answer a prompt for one slot are not read.
  init?(alexa document: JSONDocument, locale: String?) {
    let base = (document.root["interactionModel"] == nil ? [] : ["interactionModel"]) + ["languageModel"]
    guard let model = base.reduce(document.root, { $0?[$1] }), model["intents"]?.array != nil else {
      return nil
    }
    self.init(format: .alexa, name: document.file)
    for (index, intent) in model[each: "intents"].enumerated() {
      let samples = document.elements(of: intent, under: "samples", base: base + ["intents", String(index)])
      intents.append(
        Intent(
          amazon: intent, samples: samples, slots: intent[each: "slots"], locale: locale, file: document.file)
      )
    }
    for type in model[each: "types"] {
      addSlotType(type, values: type[each: "values"].map { $0["name"] ?? $0 }, locale: locale)
    }
  }

  /// Reads a skill package, which has a model named for each locale in `interactionModels/custom`.
  init(alexaPackage folder: Folder, context: ReadingContext) throws {
    self.init(format: .alexa, name: folder.path)
    for file in folder.allFiles where file.name.hasSuffix(".json") {
      guard
        let model = try AssistantExport(
          alexa: JSONDocument(file, context: context), locale: String(file.name.dropLast(5)))
      else { continue }
      intents += model.intents
      lists += model.lists
    }
  }

  /// Adds a slot type of Alexa or Lex, whose values are objects with a `value` and `synonyms`.
  mutating func addSlotType(_ type: JSONValue, values: [JSONValue], locale: String?) {
    lists.append(ValueList(type["name"]?.string ?? "", locale: locale, entries: values))
  }
}

extension AssistantExport.Intent {
  /// An intent of Alexa or Lex, which differ only in the names of their keys.
  init(
    amazon intent: JSONValue, samples: [(value: JSONValue, location: RowLocation)], slots: [JSONValue],
    locale: String?, file: String
  ) {
    self.init(name: intent["name"]?.scalarText ?? "", locale: locale, file: file)
    self.samples = samples.map {
      .template(($0.value["utterance"] ?? $0.value).scalarText ?? "", at: $0.location)
    }
    for slot in slots {
      slotTypes[slot["name"]?.string ?? ""] =
        (slot["type"] ?? slot["slotType"] ?? slot["slotTypeName"])?.string
    }
  }
}

extension JSONFormat {
  static let alexa = JSONFormat(.alexa) { document, context in
    try AssistantExport(alexa: document, locale: nil)?.reader(context: context)
  }
}

extension FolderFormat {
  static let alexa = FolderFormat(.alexa) { folder, context in
    let root = folder.first(depth: 3) { $0.name == "interactionModels" }
    return try root.map { try AssistantExport(alexaPackage: $0, context: context).contents(context: context) }
  }
}
