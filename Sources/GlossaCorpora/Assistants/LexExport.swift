import Glossa

extension AssistantExport {
  /// Reads the export of a Lex V1 bot, or of one of its intents.
  init?(lexV1 document: JSONDocument) {
    let root = document.root
    guard let resource = root["resource"],
      resource["intents"]?.array != nil || resource["sampleUtterances"]?.array != nil
    else { return nil }
    self.init(format: .lex, name: document.file)
    let locale = resource["locale"]?.string
    let isBot = resource["intents"] != nil
    for (index, intent) in (isBot ? resource[each: "intents"] : [resource]).enumerated() {
      let base = ["resource"] + (isBot ? ["intents", String(index)] : [])
      let samples = document.elements(of: intent, under: "sampleUtterances", base: base)
      intents.append(
        Intent(
          amazon: intent, samples: samples, slots: intent[each: "slots"], locale: locale, file: document.file)
      )
    }
    let holders = [resource, root["dependencies"] ?? .null] + resource[each: "intents"]
    for type in holders.flatMap({ $0[each: "slotTypes"] }) {
      addSlotType(type, values: type[each: "enumerationValues"], locale: locale)
    }
  }

  /// Reads a Lex V2 bot: `BotLocales/LOCALE/Intents/NAME/Intent.json`, and its slots and slot types.
  init(lexV2 bot: Folder, context: ReadingContext) throws {
    self.init(format: .lex, name: bot.path)
    func documents(_ name: String, in parent: Folder?) throws -> [(folder: Folder, document: JSONDocument)] {
      try (parent?.folders ?? []).compactMap { folder in
        try folder.file(name).map { (folder, try JSONDocument($0, context: context)) }
      }
    }
    for locale in bot.folder("BotLocales")?.folders ?? [] {
      for (folder, document) in try documents("Intent.json", in: locale.folder("Intents")) {
        let slots = try documents("Slot.json", in: folder.folder("Slots")).map(\.document.root)
        let samples = document.elements(of: document.root, under: "sampleUtterances")
        intents.append(
          Intent(
            amazon: document.root, samples: samples, slots: slots, locale: locale.name, file: document.file))
      }
      for (_, type) in try documents("SlotType.json", in: locale.folder("SlotTypes")) {
        addSlotType(type.root, values: type.root[each: "slotTypeValues"], locale: locale.name)
      }
    }
  }
}

extension JSONFormat {
  static let lex = JSONFormat(.lex) { document, context in
    try AssistantExport(lexV1: document)?.reader(context: context)
  }
}

extension FolderFormat {
  static let lex = FolderFormat(.lex) { folder, context in
    let root = folder.first(depth: 3) { $0.folder("BotLocales") != nil }
    return try root.map { try AssistantExport(lexV2: $0, context: context).contents(context: context) }
  }
}
