import Glossa

extension AssistantExport {
  /// Reads the `.lu` file that LUIS and the Bot Framework write: `# Intent`, and then `- fly to {@city=Oslo}`.
  init(languageUnderstanding source: TextSource, log: WarningLog) throws {
    self.init(format: .languageUnderstanding, name: source.name)
    findsListedValues = true
    var isInIntent = false
    var list = ListDefinition()
    while let lines = try source.nextLines() {
      for line in lines {
        let text = source.buffer[line.range].text.trimmed
        let location = source.location(of: line)
        let rest = String(text.dropFirst().drop { text.first == "#" && $0 == "#" }).trimmed
        switch text.first {
        case "#":
          // `# ? question` belongs to QnA Maker.
          isInIntent = !rest.hasPrefix("?")
          list.end()
          if isInIntent { intents.append(Intent(name: rest, file: name)) }
        case "@", "$":
          // An entity is defined here, and the items below are its values.
          isInIntent = isInIntent && text.words.dropFirst().first == "intent"
          list.start(at: text)
        case "-", "*", "+":
          guard isInIntent else {
            list.add(item: rest)
            continue
          }
          if let row = DataRow(luUtterance: rest, at: location) {
            intents[intents.count - 1].samples.append(.text(row))
          } else {
            log.count(.pattern, at: location, rest.quoted())
          }
        case ">", nil:
          continue
        default:
          if isInIntent { log.count(.strayLine, at: location, text.quoted()) }
        }
      }
    }
    lists = list.lists
  }
}

/// Gathers list entities: `@ list size =`, then `- large :` and its synonyms; or the older `$size:large=`.
private struct ListDefinition {
  private(set) var lists: [ValueList] = []
  private var isOpen = false

  mutating func start(at line: String) {
    let words = String(line.dropFirst()).replacing("=", with: " ").words
    let halves = line.dropFirst().dropLast().split(separator: ":", maxSplits: 1).map { String($0).trimmed }
    isOpen = true
    if line.hasPrefix("@"), words.count > 1, words[0] == "list" {
      lists.append(ValueList(type: words[1], values: []))
    } else if line.hasPrefix("@"), let name = words.first, lists.contains(where: { $0.type == name }) {
      lists.append(ValueList(type: name, values: []))
    } else if line.hasPrefix("$"), line.hasSuffix("="), halves.count == 2 {
      lists.append(ValueList(type: halves[0], values: [SlotValue(value: halves[1])]))
    } else {
      end()
    }
  }

  mutating func end() { isOpen = false }

  mutating func add(item: String) {
    guard isOpen, let last = lists.indices.last else { return }
    if item.hasSuffix(":") {
      lists[last].values.append(SlotValue(value: String(item.dropLast()).trimmed))
    } else if let value = lists[last].values.indices.last {
      lists[last].values[value].synonyms += item.split(whereSeparator: ",;".contains).map {
        String($0).trimmed
      }
    }
  }
}

extension DataRow {
  /// Reads an utterance, unless it is a pattern, which has an entity with no value, or a link to another file.
  fileprivate init?(luUtterance utterance: String, at location: RowLocation) {
    guard !utterance.contains("](") else { return nil }
    self.init(text: "", location: location)
    var plain: [UInt8] = []
    var spans: [MarkedSpan] = []
    var open: [(label: String, start: Int)] = []
    var rest = Array(utterance.utf8)[...]
    while let byte = rest.popFirst() {
      if byte == .backslash, let escaped = rest.first, "{}".utf8.contains(escaped) {
        plain.append(rest.removeFirst())
      } else if byte == UInt8(ascii: "{") {
        let name = rest.prefix { !"={}".utf8.contains($0) }
        guard rest[name.endIndex...].first == UInt8(ascii: "=") else { return nil }
        open.append((name.text.replacing("@", with: "").trimmed, plain.count))
        rest = rest[(name.endIndex + 1)...].drop(while: \.isBlank)
      } else if byte == UInt8(ascii: "}"), let entity = open.popLast() {
        if !entity.label.isEmpty {
          spans.append(MarkedSpan(range: entity.start..<plain.count, label: entity.label))
        }
      } else {
        plain.append(byte)
      }
    }
    text = plain.text
    if !open.isEmpty {
      markDamaged("\(utterance.quoted()) opens a brace that is never closed", remedy: "Close it.")
    }
    setSpans(spans)
  }
}

extension NamedFormat {
  static let languageUnderstanding = NamedFormat("lu", title: "LUIS .lu file", extensions: ["lu"])
}

extension TextFormat {
  static let languageUnderstanding = TextFormat(.languageUnderstanding) { sample in
    sample.pathExtension == "lu"
  } reader: { source, context in
    try AssistantExport(languageUnderstanding: source, log: context.log).reader(context: context)
  }
}
