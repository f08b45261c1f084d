import Glossa

extension NamedFormat {
  static let yaml = NamedFormat("yaml", title: "YAML")
}

extension TextFormat {
  /// YAML that holds the intents of Snips or Rasa, or what would be an export or a list of rows in JSON.
  ///
  /// Most YAML is settings, so the looser shapes that are read in JSON are refused here.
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
      if let reader = try shape.reader(document, context) { return reader }
    }
    let lists = [document.root] + (document.root.members ?? []).map(\.value)
    let keys = lists.flatMap { $0.array?.first?.members ?? [] }.map(\.key)
    let isRow = keys.contains { ColumnRole.text.rank(of: $0) ?? .max <= 2 || ColumnRole.tokens.isNamed($0) }
    let isRasa = ["stories", "rules", "responses", "pipeline", "policies"].contains {
      document.root[$0] != nil
    }
    guard !isRasa, isRow || !context.options.textColumns.isEmpty else {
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
