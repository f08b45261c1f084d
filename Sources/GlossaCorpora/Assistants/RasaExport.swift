import Glossa

/// Rasa's NLU data, in YAML, Markdown or JSON. Synonyms and lookup tables list values, and are no examples.
extension AssistantExport {
  private static let rasaSections = ["intent", "synonym", "regex", "lookup"]

  static func isRasaYAML(_ sample: TextSample) -> Bool {
    guard sample.promisesYAML else {
      return sample.promised == nil && sample.lines.prefix(20).contains { $0.trimmed == "nlu:" }
        && sample.lines.contains { $0.trimmed.hasPrefix("- intent:") }
    }
    let text = sample.source.unread
    return text.starts(with: "nlu:".utf8) || text.position(of: "\nnlu:") ?? text.position(of: "\rnlu:") != nil
  }

  /// An article about Rasa has such headings too, but it has prose between them.
  static func isRasaMarkdown(_ sample: TextSample) -> Bool {
    guard
      sample.lines.contains(where: {
        $0.utf8.first { !$0.isBlank } == UInt8(ascii: "#") && rasaSection(of: $0.trimmed) != nil
      })
    else {
      return false
    }
    return withoutComments(sample.lines).filter { !$0.isEmpty }.share {
      $0.first.map("#-*+".contains) == true
    } >= 0.8
  }

  /// Adds the intents of a file in YAML or Markdown.
  mutating func addRasaIntents(in source: TextSource, context: ReadingContext) throws {
    let sample = TextSample(source, context: context)
    guard sample.promisesYAML || Self.isRasaYAML(sample) else {
      return try addIntents(inMarkdown: source, log: context.log)
    }
    addRasaIntents(in: try source.yamlDocuments(context: context), file: source.name, log: context.log)
  }

  /// Adds the items under `nlu` or, as in an excerpt of such a file, at the top.
  mutating func addRasaIntents(in documents: [YAMLNode], file: String, log: WarningLog) {
    for document in documents {
      let lists = document.members.filter { $0.key == "nlu" }.map(\.value) + [document]
      for item in lists.flatMap(\.elements) { addIntent(item, file: file, log: log) }
    }
  }

  /// Adds the examples of Rasa's JSON. Returns whether the document is that.
  mutating func addRasaIntents(in document: JSONDocument) -> Bool {
    guard let data = document.root["rasa_nlu_data"] else { return false }
    for key in ["common_examples", "intent_examples", "entity_examples"] {
      for (example, location) in document.elements(of: data, under: key, base: ["rasa_nlu_data"]) {
        add(utterance: example, at: location)
        lists += Self.meanings(in: example)
      }
    }
    lists.append(ValueList(nil, entries: data[each: "entity_synonyms"]))
    lists += data[each: "lookup_tables"].map {
      ValueList($0["name"]?.string ?? "", entries: $0[each: "elements"])
    }
    return true
  }

  /// The values that an example of Rasa's JSON gives its spans, where they differ from the words.
  private static func meanings(in example: JSONValue) -> [ValueList] {
    let scalars = (example["text"]?.string ?? "").unicodeScalars
    return example[each: "entities"].compactMap { entity in
      guard let slot = entity["entity"]?.string, let value = entity["value"]?.scalarText,
        let start = entity["start"]?.integer, let end = entity["end"]?.integer, 0 <= start, start < end,
        case let words = String(scalars.prefix(end).dropFirst(start)), words != value
      else { return nil }
      return ValueList(slot: slot, text: words, meaning: value)
    }
  }

  /// Adds the items of a `synonym` or a `lookup` section.
  private mutating func addList(kind: String, name: String, items: [String]) {
    let wordings = items.map(\.trimmed).filter { $0.first.map("-*+".contains) == true }
      .map { String($0.dropFirst()).trimmed }
    if kind == "synonym" {
      lists.append(ValueList(type: nil, values: [SlotValue(value: name, synonyms: wordings)]))
    } else if kind == "lookup" {
      lists.append(ValueList(type: name, values: wordings.map { SlotValue(value: $0) }))
    }
  }

  private mutating func addIntent(_ item: YAMLNode, file: String, log: WarningLog) {
    guard let name = item["intent"]?.text else {
      let items = (item["examples"]?.text ?? "").split(separator: "\n").map(String.init)
      for (kind, name) in item.members { addList(kind: kind, name: name.text ?? "", items: items) }
      if !Self.rasaSections.dropFirst().contains(where: { item[$0] != nil }) {
        log.count(.strayLine, at: RowLocation(file: file, line: item.line), item.json.cellText.quoted())
      }
      return
    }
    var intent = Intent(name: name, file: file)
    for (key, examples) in item.members where key == "examples" {
      // Examples with metadata are a list. Otherwise they are one block of text, which only looks like a list.
      for example in examples.elements {
        let location = RowLocation(file: file, line: example.line)
        let text = (example["text"] ?? example).text ?? ""
        intent.addExample(text, at: location)
      }
      let lines = (examples.text ?? "").split(separator: "\n", omittingEmptySubsequences: false)
      for (offset, line) in lines.enumerated() {
        intent.addItem(
          String(line).trimmed, at: RowLocation(file: file, line: examples.line + offset), log: log)
      }
    }
    intents.append(intent)
  }

  private mutating func addIntents(inMarkdown source: TextSource, log: WarningLog) throws {
    var lines: [String] = []
    let firstLine = source.line
    while let batch = try source.nextLines() { lines += batch.map { source.buffer[$0.range].text } }
    var section: (kind: String, name: String)?
    for (offset, line) in Self.withoutComments(lines).enumerated() {
      let location = RowLocation(file: source.name, line: firstLine + offset)
      if let (kind, name) = Self.rasaSection(of: line) {
        section = (kind, name)
        if kind == "intent" { intents.append(Intent(name: name, file: source.name)) }
      } else if line.hasPrefix("##") {
        // The items under a heading of another kind do not belong to the intent above it.
        section = nil
      } else if section?.kind == "intent" {
        intents[intents.count - 1].addItem(line, at: location, log: log)
      } else if let section {
        addList(kind: section.kind, name: section.name, items: [line])
      } else if !line.isEmpty, !line.hasPrefix("#") {
        log.count(.strayLine, at: location, line.quoted())
      }
    }
  }

  /// The parts of a heading such as `## intent:greet`.
  private static func rasaSection(of line: String) -> (kind: String, name: String)? {
    guard line.hasPrefix("#"), let colon = line.firstIndex(of: ":") else { return nil }
    let kind = String(line[..<colon].drop { $0 == "#" }).trimmed.lowercased()
    return rasaSections.contains(kind) ? (kind, String(line[colon...].dropFirst()).trimmed) : nil
  }

  /// The lines, trimmed and without HTML's comments, which may run over several.
  private static func withoutComments(_ lines: [String]) -> [String] {
    var isInComment = false
    return lines.map { line in
      var kept: [UInt8] = []
      var rest = Array(line.utf8)[...]
      while case let mark = isInComment ? "-->" : "<!--", let position = rest.position(of: mark) {
        if !isInComment { kept += rest[..<position] }
        rest = rest[(position + mark.utf8.count)...]
        isInComment.toggle()
      }
      return (isInComment ? kept : kept + rest).text.trimmed
    }
  }
}

extension AssistantExport.Intent {
  /// Adds a line of a list. Rasa itself passes over one with no bullet.
  fileprivate mutating func addItem(_ line: String, at location: RowLocation, log: WarningLog) {
    guard let bullet = line.unicodeScalars.first, bullet != "#" else { return }
    guard "-*+".unicodeScalars.contains(bullet) else {
      return log.count(.strayLine, at: location, line.quoted())
    }
    addExample(String(line.unicodeScalars.dropFirst()), at: location)
  }

  fileprivate mutating func addExample(_ text: String, at location: RowLocation) {
    let row = DataRow(rasaExample: text, at: location, meanings: &lists)
    samples.append(.text(row))
  }
}

extension Concern {
  static let strayLine = Concern("stray_line", "line", "left out for being no \"- example\" under an intent")
}

extension NamedFormat {
  static let rasa = NamedFormat("rasa", title: "Rasa NLU data")
}

extension TextFormat {
  static let rasa = TextFormat(.rasa) { sample in
    AssistantExport.isRasaYAML(sample) || AssistantExport.isRasaMarkdown(sample)
  } reader: { source, context in
    var export = AssistantExport(format: .rasa, name: source.name)
    if source.unread.first(where: { !$0.isBlank }) == UInt8(ascii: "{") {
      _ = export.addRasaIntents(in: try JSONDocument(source))
    } else {
      try export.addRasaIntents(in: source, context: context)
    }
    return try export.reader(context: context)
  }
}

extension JSONFormat {
  static let rasa = JSONFormat(.rasa) { document, context in
    var export = AssistantExport(format: .rasa, name: document.file)
    return export.addRasaIntents(in: document) ? try export.reader(context: context) : nil
  }
}
