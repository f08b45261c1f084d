import Glossa

extension AssistantExport {
  /// Reads a Snips data set, or a file of its benchmark, which lists each intent's utterances under its name.
  init?(snips document: JSONDocument) {
    let declared = document.root["intents"]?.members
    let listed = declared ?? document.root.members ?? []
    let firstUtterances = listed.compactMap { ($0.value["utterances"] ?? $0.value).array?.first }
    guard !firstUtterances.isEmpty,
      firstUtterances.allSatisfy({ $0[each: "data"].contains { $0["text"] != nil } })
    else { return nil }
    self.init(format: .snips, name: document.file)
    for intent in listed {
      let path = declared == nil ? [intent.key] : ["intents", intent.key, "utterances"]
      let utterances = (intent.value["utterances"] ?? intent.value).array ?? []
      let samples = utterances.enumerated().map { index, utterance in
        let location = document.location(ofElement: index, at: path)
        return Sample.text(
          DataRow(parts: utterance[each: "data"], at: location) { ($0["slot_name"] ?? $0["entity"])?.string })
      }
      var types: [String: String] = [:]
      for part in utterances.flatMap({ $0[each: "data"] }) {
        if let slot = part["slot_name"]?.string { types[slot] = part["entity"]?.string }
      }
      intents.append(
        Intent(
          name: intent.key, locale: document.root["language"]?.string, file: name, samples: samples,
          slotTypes: types))
    }
    lists = (document.root["entities"]?.members ?? []).map {
      ValueList($0.key, entries: $0.value[each: "data"])
    }
  }

  /// Reads Snips' YAML: a document for each intent and for each entity.
  init?(snips documents: [YAMLNode], file: String) {
    guard documents.contains(where: { $0["type"]?.text == "intent" && $0["utterances"] != nil }) else {
      return nil
    }
    self.init(format: .snips, name: file)
    for document in documents {
      guard let name = document["name"]?.text else { continue }
      guard document["type"]?.text == "intent" else {
        // A value stands alone, or first in a list with its synonyms.
        let values = (document["values"]?.elements ?? []).compactMap { node in
          let wordings = ([node] + node.elements).compactMap(\.text)
          return wordings.first.map { SlotValue(value: $0, synonyms: Array(wordings.dropFirst())) }
        }
        lists.append(ValueList(type: name, values: values))
        continue
      }
      var intent = Intent(name: name, file: file)
      for slot in document["slots"]?.elements ?? [] {
        intent.slotTypes[slot["name"]?.text ?? ""] = slot["entity"]?.text
      }
      for utterance in document["utterances"]?.elements ?? [] {
        intent.addSnipsUtterance(utterance.text ?? "", at: RowLocation(file: file, line: utterance.line))
      }
      intents.append(intent)
    }
  }
}

extension AssistantExport.Intent {
  /// Adds an utterance with slots such as `[room](hall)`, `[room:place](hall)` or `[room]`, as a template.
  fileprivate mutating func addSnipsUtterance(_ utterance: String, at location: RowLocation) {
    let pieces = utterance.split(separator: "[", omittingEmptySubsequences: false)
    var template = String(pieces[0])
    for piece in pieces.dropFirst() {
      guard let close = piece.firstIndex(of: "]"), case let names = piece[..<close].split(separator: ":"),
        let slot = names.first
      else {
        template += "[" + piece
        continue
      }
      if names.count > 1 { slotTypes[String(slot)] = String(names[1]) }
      let rest = piece[close...].dropFirst()
      if rest.first == "(", let end = rest.firstIndex(of: ")") {
        template += "{\(rest[..<end].dropFirst())|\(slot)}" + rest[end...].dropFirst()
      } else {
        template += "{\(slot)}" + rest
      }
    }
    samples.append(.template(template, at: location))
  }
}

extension NamedFormat {
  static let snips = NamedFormat("snips", title: "Snips data set")
}

extension JSONFormat {
  static let snips = JSONFormat(.snips) { document, context in
    try AssistantExport(snips: document)?.reader(context: context)
  }
}
