import Glossa

extension NamedFormat {
  static let yaml = NamedFormat("yaml", title: "YAML")
}

extension TextFormat {
  /// YAML that holds the intents of Snips or Rasa, or what would be an export or examples in JSON.
  ///
  /// Most YAML is settings, so the looser shapes of JSON are read only where they hold phrases.
  static let yaml = TextFormat(.yaml) { sample in
    sample.promisesYAML
  } reader: { source, context in
    let documents = try source.yamlDocuments(context: context)
    if let export = AssistantExport(snips: documents, file: source.name) {
      return try export.reader(context: context)
    }
    let items = documents.flatMap { ($0["nlu"] ?? $0).elements }
    if items.contains(where: { $0["intent"] != nil && $0["examples"] != nil }) {
      var export = AssistantExport(format: .rasa, name: source.name)
      export.addRasaIntents(in: documents, file: source.name, log: context.log)
      return try export.reader(context: context)
    }
    let values = documents.map(\.json).filter { $0 != .null }
    let document = JSONDocument(values.count == 1 ? values[0] : .array(values), file: source.name)
    for shape in context.definitions(JSONFormat.self) {
      guard let reader = try shape.reader(document, context) else { continue }
      return shape.format == .json
        ? RetitledReader(reader, as: .yaml, details: reader.detection.details) : reader
    }
    let lists = [document.root] + (document.root.members ?? []).map(\.value)
    let keys = lists.flatMap { $0.array?.first?.members ?? [] }.map(\.key)
    let isRow = keys.contains { ColumnRole.text.rank(of: $0) ?? .max <= 2 || ColumnRole.tokens.isNamed($0) }
    let isRasa = ["stories", "rules", "responses", "pipeline", "policies"].contains {
      document.root[$0] != nil
    }
    guard !isRasa, isRow || document.root.holdsExamples || !context.options.textColumns.isEmpty else {
      throw GlossaError(
        isRasa
          ? "this is YAML of a Rasa project, but it has no examples under \"nlu\""
          : "this is YAML, but no list of texts",
        remedy: isRasa
          ? "Name the project's folder, or its data/nlu.yml."
          : "Write a list of entries with the keys text and label, or convert it to JSON. \(setting: "format", "lines") reads its lines as they are.",
        file: source.name)
    }
    return RetitledReader(try JSONRows.reader(for: document, details: [], context: context), as: .yaml)
  }
}

extension JSONValue {
  /// Whether this is texts in a list, by label, by column, by id or as keys, rather than settings.
  fileprivate var holdsExamples: Bool {
    if let texts = array { return Self.arePhrases(texts.compactMap(\.string)) }
    guard let members = members?.filter({ $0.value != .null }), !members.isEmpty else { return false }
    if members.count == 1 { return members[0].value.holdsExamples }
    if members.allSatisfy({ $0.value["text"]?.string != nil }) { return true }
    if members.allSatisfy({ $0.value.scalarText != nil }) {
      return members.share { $0.key.utf8.contains(.space) } > 0.5
    }
    let lists = members.compactMap(\.value.array).filter { $0.allSatisfy { $0.members == nil } }
    return 5 * lists.count >= 4 * members.count && Self.arePhrases(lists.joined().compactMap(\.string))
  }

  /// Settings list names and paths, which seldom have a space or a letter outside ASCII.
  private static func arePhrases(_ texts: [String]) -> Bool {
    texts.share { text in text.utf8.contains { $0 == .space || $0 >= 0x80 } } > 0.2
  }
}
