import Glossa

/// JSON objects that each list the example sentences of a different intent, which they name or stand under.
private struct IntentList {
  /// What examples are called, in lower case without separators.
  private static let sampleKeys: Set = [
    "utterances", "phrases", "patterns", "examples", "samples", "trainingphrases", "sampleutterances",
  ]
  private static let replyWords: Set = [
    "answer", "answers", "response", "responses", "reply", "replies", "respuestas", "respostas", "risposte",
    "réponses", "reponses", "antworten", "antwoorden", "odpowiedzi", "cevaplar", "jawaban", "ответы",
  ]
  /// Words in the names of lists that hold something else.
  private static let otherWords = replyWords.union(["context", "history", "entities", "slots"])
  /// Words in the keys of a conversation or of a tokenized sentence.
  private static let rowWords: Set = [
    "turns", "messages", "dialog", "dialogue", "conversation", "speakers", "tokens", "words",
  ]

  let path: [String]
  let records: [JSONValue]
  /// Each record's intent.
  let names: [String]
  /// Each record's key, or its position in a list.
  let keys: [String]
  let samplesKey: String

  /// Every such list that keys alone lead to from `value`.
  static func all(in value: JSONValue, at path: [String] = []) -> [IntentList] {
    if let records = value.array { return IntentList(records, at: path).map { [$0] } ?? [] }
    guard path.count < 3, let members = value.members, value["text"]?.string == nil else { return [] }
    if let list = IntentList(keyed: members, at: path) { return [list] }
    return members.flatMap { all(in: $0.value, at: path + [$0.key]) }
  }

  /// `{"greet": {"patterns": […]}, …}`, perhaps beside a version number or the like.
  private init?(keyed members: [JSONValue.Member], at path: [String]) {
    let objects = members.filter { $0.value.members != nil }
    let partNames = ReadingOptions.Part.allCases.flatMap(\.names)
    guard objects.count > 1, !members.contains(where: { $0.value.array != nil }),
      objects.count(where: { partNames.contains($0.key.lowercased()) }) < 2
    else { return nil }
    self.init(objects.map(\.value), keys: objects.map(\.key), at: path)
  }

  private init?(_ records: [JSONValue], keys: [String]? = nil, at path: [String]) {
    let members = records.prefix(100).flatMap { $0.members ?? [] }
    guard !members.contains(where: Self.belongsToRow), let samplesKey = Self.samplesKey(among: members) else {
      return nil
    }
    // Anything may have a name or a tag, so those need another sign.
    let isSignalled =
      path.last?.lowercased() == "intents" || Self.sampleKeys.contains(Self.plain(samplesKey))
      || members.contains { Self.replyWords.contains(Self.plain($0.key)) }
    let nameKeys = ["intent", "intentname"] + (isSignalled ? ["tag", "name"] : [])
    let found = nameKeys.compactMap { key in members.first { Self.plain($0.key) == key }?.key }
    let ownNames = found.first.map { key in records.compactMap { $0[key]?.string } }
    // One list under a key is more likely the whole data than an intent.
    let keysAreNames = isSignalled && records.count { $0[samplesKey] != nil } > 1
    guard let names = ownNames?.count == records.count ? ownNames : keysAreNames ? keys : nil else {
      return nil
    }
    let hasOwnLabel = members.contains { ColumnRole.label.rank(of: $0.key) == 0 }
    let holdsStrings = records.allSatisfy { record in
      record[samplesKey]?.string == nil && record[each: samplesKey].allSatisfy { $0.string != nil }
    }
    guard !hasOwnLabel, Set(names).count == records.count, holdsStrings else { return nil }
    self.path = path
    self.records = records
    self.names = names
    self.keys = keys ?? records.indices.map(String.init)
    self.samplesKey = samplesKey
  }

  private static func plain(_ key: String) -> String { ColumnRole.words(of: key).joined() }

  /// Whether the member shows its object to be one example, with a text, tokens or turns of its own.
  private static func belongsToRow(_ member: JSONValue.Member) -> Bool {
    let words = ColumnRole.words(of: member.key)
    if words.contains(where: rowWords.contains) { return true }
    return member.value.string != nil && words.last != "description"
      && (ColumnRole.text.rank(of: member.key) ?? .max) <= 3
  }

  /// The key of the lists of sentences: one that is named for examples, or else the only one.
  private static func samplesKey(among members: [JSONValue.Member]) -> String? {
    let lists = Dictionary(grouping: members.filter { $0.value.array != nil }, by: \.key)
    let keys = lists.keys.filter { key in
      let texts: [String] = (lists[key] ?? []).flatMap { $0.value.array ?? [] }.compactMap(\.string)
      return !ColumnRole.words(of: key).contains(where: otherWords.contains)
        && texts.share(where: isSeveralWords) > 0.3
    }
    let named = keys.filter { sampleKeys.contains(plain($0)) }
    let candidates = named.isEmpty ? keys : named
    return candidates.count == 1 ? candidates[0] : nil
  }

  /// Whether the text has a space, or is too long for a word of a script that has none.
  private static func isSeveralWords(_ text: String) -> Bool {
    text.trimmed.utf8.contains(.space) || text.unicodeScalars.count(where: { $0.value >= 0x2E80 }) > 4
  }
}

extension JSONFormat {
  static let intentList = JSONFormat(.json) { document, context in
    try AssistantExport(intentListIn: document, options: context.options)?.reader(context: context)
  }
}

extension AssistantExport {
  /// Reads a list of intents that belongs to no known tool, unless the options say how to read the document.
  fileprivate init?(intentListIn document: JSONDocument, options: ReadingOptions) {
    guard options.namedFormat == nil, options.namedColumns.isEmpty, options.sheet == nil else { return nil }
    let lists = IntentList.all(in: document.root)
    let split = SplitParts { part in lists.first { part.names.contains($0.path.last?.lowercased() ?? "") } }
    let isSplit = split.parts.count > 1
    let chosen: IntentList? = isSplit ? split.content(for: options.part) : lists.first
    guard let list = chosen, isSplit || lists.count == 1 else { return nil }
    self.init(format: .json, name: document.file)
    if isSplit { parts = split.parts }
    for (index, record) in list.records.enumerated() {
      var intent = Intent(name: list.names[index], file: document.file)
      for slot in record[each: "inputs"] + record[each: "slots"] {
        guard let name = slot["name"]?.string else { continue }
        intent.slotTypes[name] = (slot["type"]?["alexa"] ?? slot["type"])?.string ?? name
      }
      let start = document.location(ofElement: index, at: list.path)
      let samples = document.elements(
        of: record, under: list.samplesKey, base: list.path + [list.keys[index]])
      for (sample, place) in samples {
        let location = place.line == nil ? start : place
        let text = sample.string ?? ""
        intent.samples.append(
          intent.slotTypes.isEmpty
            ? .text(DataRow(text: text, location: location)) : .template(text, at: location))
      }
      intents.append(intent)
    }
    for type in document.root[each: "inputTypes"] {
      addSlotType(type, values: type[each: "values"], locale: nil)
    }
  }
}
