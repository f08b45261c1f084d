import Glossa

extension AssistantExport {
  /// Reads a Dialogflow ES agent: `intents/NAME.json`, with its phrases in `intents/NAME_usersays_LOCALE.json`.
  init(dialogflow agent: Folder, context: ReadingContext) throws {
    self.init(format: .dialogflow, name: agent.path)
    let folder = agent.folder("intents") ?? agent
    let files = folder.files.filter { $0.name.hasSuffix(".json") }
    let phrases = Self.localized(files, mark: "_usersays_")
    let defined = files.filter { !$0.name.contains("_usersays_") }
    for stem in (defined.map { String($0.name.dropLast(5)) } + phrases.keys.sorted()).distinct {
      // A file's name has the characters replaced that a file system would refuse, so the real name is inside.
      let definition = try folder.file(stem + ".json").map {
        try JSONDocument($0, context: context)
      }
      let name = definition?.root["name"]?.string ?? stem
      for (locale, file) in phrases[stem] ?? [] {
        let document = try JSONDocument(file, context: context)
        var intent = Intent(name: name, locale: locale, file: file.path)
        for (index, phrase) in (document.root.array ?? []).enumerated() {
          intent.add(phrase, at: document.location(ofElement: index, at: []))
        }
        intents.append(intent)
      }
      guard phrases[stem] == nil, let definition else { continue }
      // The oldest exports keep the phrases in the intent itself.
      var intent = Intent(name: name, file: definition.file)
      for (phrase, location) in definition.elements(of: definition.root, under: "userSays") {
        intent.add(phrase, at: location)
      }
      intents.append(intent)
    }
    let entities = Self.localized(agent.folder("entities")?.files ?? [], mark: "_entries_")
    for (entity, entries) in entities.sorted(by: { $0.key < $1.key }) {
      for (locale, file) in entries {
        let values = try JSONDocument(file, context: context).root.array ?? []
        lists.append(ValueList(entity, locale: locale, entries: values))
      }
    }
  }

  /// The files called `STEM` + `mark` + `LOCALE.json`, by stem.
  private static func localized(_ files: [DataFile], mark: String) -> [String: [(
    locale: String, file: DataFile
  )]] {
    files.reduce(into: [:]) { found, file in
      guard file.name.hasSuffix(".json"), let range = file.name.ranges(of: mark).last else { return }
      found[String(file.name[..<range.lowerBound]), default: []].append(
        (String(file.name[range.upperBound...].dropLast(5)), file))
    }
  }
}

extension AssistantExport.Intent {
  /// Adds a training phrase, which is a list of parts, some marked as entities.
  fileprivate mutating func add(_ phrase: JSONValue, at location: RowLocation) {
    let row = DataRow(parts: phrase[each: "data"], at: location) { part in
      guard let entity = part["meta"]?.string, entity != "@sys.ignore", !entity.isBlank else { return nil }
      let type = String(entity.dropFirst())
      let slot = part["alias"]?.string.flatMap { $0.isBlank ? nil : $0 } ?? type
      slotTypes[slot] = type
      return slot
    }
    guard phrase["isTemplate"]?.boolean == true else { return samples.append(.text(row)) }
    // A template writes a slot as `@sys.date:arrival`.
    let words = row.text.words.map { word in
      let reference = word.dropFirst().prefix { $0.isLetter || $0.isNumber || "._-:".contains($0) }
      let parts = reference.split(separator: ":").map(String.init)
      guard word.hasPrefix("@"), let type = parts.first, let slot = parts.last else { return word }
      slotTypes[slot] = type
      return "{\(slot)}" + word[reference.endIndex...]
    }
    samples.append(.template(words.joined(separator: " "), at: location))
  }
}

extension FolderFormat {
  static let dialogflow = FolderFormat(.dialogflow) { folder, context in
    let root = folder.first(depth: 2) { agent in
      let phrases = (agent.folder("intents") ?? agent).files.prefix(100)
      return agent.file("agent.json") != nil && agent.folder("intents") != nil
        || phrases.contains { $0.name.hasSuffix(".json") && $0.name.contains("_usersays_") }
    }
    return try root.map { try AssistantExport(dialogflow: $0, context: context).contents(context: context) }
  }
}

extension JSONFormat {
  /// One file of an agent: an intent's phrases, under its name, or an intent of the oldest exports.
  static let dialogflow = JSONFormat(.dialogflow) { document, context in
    let path = document.root["userSays"] == nil ? [] : ["userSays"]
    guard let phrases = (document.root["userSays"] ?? document.root).array, let first = phrases.first,
      first[each: "data"].first?["text"] != nil,
      first["isTemplate"] != nil || document.file.contains("_usersays_")
    else { return nil }
    let file = document.file.split(separator: "/").last ?? ""
    let stem = file.ranges(of: "_usersays_").last.map { String(file[..<$0.lowerBound]) }
    var intent = AssistantExport.Intent(
      name: document.root["name"]?.string ?? stem ?? "", file: document.file)
    for (index, phrase) in phrases.enumerated() {
      intent.add(phrase, at: document.location(ofElement: index, at: path))
    }
    return try AssistantExport(format: .dialogflow, name: document.file, intents: [intent]).reader(
      context: context)
  }
}
