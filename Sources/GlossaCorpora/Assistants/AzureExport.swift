import Glossa

extension AssistantExport {
  /// Reads a LUIS app. Its patterns are no sentences, and are left out.
  init?(luis document: JSONDocument, log: WarningLog) {
    let root = document.root
    guard root["utterances"]?.array != nil, root["luis_schema_version"] ?? root["culture"] != nil else {
      return nil
    }
    self.init(format: .luis, name: document.file)
    for (utterance, location) in document.elements(of: root, under: "utterances") {
      add(utterance: utterance, at: location, locale: root["culture"]?.string)
    }
    addUnused(root[each: "intents"].compactMap { $0["name"]?.string })
    lists = root[each: "closedLists"].map {
      ValueList($0["name"]?.string ?? "", entries: $0[each: "subLists"])
    }
    findsListedValues = true
    for (pattern, location) in document.elements(of: root, under: "patterns") {
      log.count(.pattern, at: location, pattern["pattern"]?.string?.quoted())
    }
  }

  /// Reads a project of Azure's conversational language understanding, with its own split if it has one.
  init?(azure document: JSONDocument, part: ReadingOptions.Part) throws {
    guard let assets = document.root["assets"] else { return nil }
    if assets[each: "documents"].first?["location"] != nil {
      throw GlossaError(
        "this is the label file of an Azure Language project, which only names the files that hold its texts",
        remedy: "Write each text beside its labels, in JSON Lines.", file: document.file)
    }
    guard assets["utterances"]?.array != nil else { return nil }
    self.init(format: .azure, name: document.file)
    let all = document.elements(of: assets, under: "utterances", base: ["assets"])
    let isTest = all.map { $0.value["dataset"]?.string?.lowercased() == "test" }
    if isTest.contains(true), isTest.contains(false) { parts = [.training, .test] }
    let isUTF16 = document.root["stringIndexType"]?.string == "Utf16CodeUnit"
    for ((utterance, location), isTest) in zip(all, isTest)
    where parts.isEmpty || isTest == (part != .training) {
      add(
        utterance: utterance, at: location, locale: utterance["language"]?.string,
        unit: isUTF16 ? .utf16 : nil)
    }
    lists = assets[each: "entities"].map {
      ValueList($0["category"]?.string ?? "", entries: $0["list"]?[each: "sublists"] ?? [])
    }
    findsListedValues = true
    if parts.isEmpty || part == .training {
      addUnused(assets[each: "intents"].compactMap { $0["category"]?.string })
    }
  }

  /// Adds an object with a `text`, an `intent` and `entities`, as LUIS, Azure and Rasa write it.
  mutating func add(
    utterance: JSONValue, at location: RowLocation, locale: String? = nil, unit: OffsetReading.Unit? = nil
  ) {
    var row = DataRow(text: utterance["text"]?.scalarText ?? "", location: location)
    if !row.text.isEmpty { row.setOffsetSpans(utterance["entities"] ?? .null, title: "\"entities\"") }
    for entity in utterance[each: "entities"] { row.noteRole(of: entity) }
    if let unit {
      for index in (row.offsetSpans ?? []).indices { row.offsetSpans?[index].presumed.unit = unit }
    }
    let name = utterance["intent"]?.scalarText ?? ""
    intents.append(Intent(name: name, locale: locale, file: location.file, samples: [.text(row)]))
  }

  /// Adds those of the declared intents that have no utterance, so that they are reported.
  private mutating func addUnused(_ declared: [String]) {
    let used = Set(intents.map(\.name))
    intents += declared.filter { !used.contains($0) }.map { Intent(name: $0, file: name) }
  }
}

extension Concern {
  static let pattern = Concern("pattern", "pattern", "left out for being no whole utterance")
}

extension NamedFormat {
  static let luis = NamedFormat("luis", title: "LUIS app")
  static let azure = NamedFormat("clu", title: "Azure CLU project")
}

extension JSONFormat {
  static let luis = JSONFormat(.luis) { document, context in
    try AssistantExport(luis: document, log: context.log)?.reader(context: context)
  }

  static let azure = JSONFormat(.azure) { document, context in
    try AssistantExport(azure: document, part: context.options.part)?.reader(context: context)
  }
}
