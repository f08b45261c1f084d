import Glossa

/// What the exports of all assistants come down to: intents with sample utterances, in one locale or several.
struct AssistantExport {
  struct Intent {
    let name: String
    var locale: String?
    let file: String
    var samples: [Sample] = []
    /// The name of each slot's type.
    var slotTypes: [String: String] = [:]
    /// The meanings that its samples give their spans.
    var lists: [ValueList] = []
  }

  enum Sample {
    /// A whole text, perhaps with spans.
    case text(DataRow)
    /// A text with `{slot}` in place of values.
    case template(String, at: RowLocation)
  }

  let format: NamedFormat
  let name: String
  var intents: [Intent] = []
  /// The values and synonyms of the slot types.
  var lists: [ValueList] = []
  /// Whether the tool finds listed values by their words alone, so that utterances do not mark them.
  var findsListedValues = false
  /// The parts that the export is split into, if any. The intents are those of the part that the options name.
  var parts: [ReadingOptions.Part] = []

  func reader(context: ReadingContext) throws -> any RowReader {
    let (intents, locales) = try selectedIntents(context: context)
    let usualCount = context.purpose.needsTags ? 10 : 1
    var filler = TemplateFiller(
      values: wordingsByType, limit: max(context.options.fillingCount ?? usualCount, 1))
    var rows: [DataRow] = []
    var templateCount = 0
    for intent in intents {
      if intent.samples.isEmpty {
        context.log.count(.emptyIntent, at: RowLocation(file: intent.file), intent.name)
      }
      for sample in intent.samples {
        let made: [DataRow] =
          switch sample {
          case .text(let row): [row]
          case .template(let template, let location): filler.fillings(of: template, in: intent, at: location)
          }
        if made.first?.template != nil { templateCount += 1 }
        rows += made.map { row in
          var row = row
          row.labels = intent.name.isBlank ? [] : [intent.name]
          row.fields = [.init("text", .string(row.text)), .init("label", .string(intent.name))]
          return row
        }
      }
    }
    let hasSpans = rows.contains { $0.spans?.isEmpty == false || $0.offsetSpans?.isEmpty == false }
    for index in rows.indices { rows[index].spans = hasSpans ? rows[index].spans ?? [] : nil }
    let details =
      (locales.isEmpty ? [] : [locales.listed()])
      + (templateCount > 0 ? [templateCount.counted("template") + " filled"] : [])
    return LoadedReader(
      rows,
      detection: Detection(
        format: format, details: details, hasLabels: true, hasTags: hasSpans, columns: ["text", "label"],
        parts: parts, slotValues: context.purpose == .utterances ? slotValues(of: intents) : []))
  }

  private func selectedIntents(context: ReadingContext) throws -> (intents: [Intent], locales: [String]) {
    let locales = intents.compactMap(\.locale).distinct.sorted()
    guard let wanted = context.options.locale, !locales.isEmpty else {
      if locales.count > 1 {
        context.log.add(
          "several_locales",
          "\(name): read the locales \(locales.listed()) together; to read one, pass \(setting: "locale", locales[0])"
        )
      }
      return (intents, locales)
    }
    // `en` takes in `en-US` and `en_GB`, and `en-US` falls back on `en`.
    var chosen = locales.filter { $0.nameParts.starts(with: wanted.nameParts) }
    if chosen.isEmpty { chosen = locales.filter { wanted.nameParts.starts(with: $0.nameParts) } }
    guard !chosen.isEmpty else {
      throw GlossaError(
        "there is no locale \(wanted.quoted())",
        remedy: "Give \(setting: "locale") one of \(locales.listed(conjunction: "or", limit: 30)).",
        file: name)
    }
    return (intents.filter { $0.locale.map(chosen.contains) ?? true }, chosen)
  }
}

extension AssistantExport {
  /// This export as all that a folder holds.
  func contents(context: ReadingContext) -> FolderContents {
    FolderContents(sources: [RowSource(name: name) { try reader(context: context) }])
  }
}

extension DataRow {
  /// A row whose text is given in parts. `label` tells the label of a part that is a span.
  init(parts: [JSONValue], at location: RowLocation, label: (JSONValue) -> String?) {
    self.init(text: "", location: location)
    var spans: [MarkedSpan] = []
    for part in parts {
      let start = text.utf8.count
      text += part["text"]?.scalarText ?? ""
      if let label = label(part), !label.isBlank {
        spans.append(MarkedSpan(range: start..<text.utf8.count, label: label))
      }
    }
    setSpans(spans)
  }
}

extension JSONValue {
  /// The elements of the array under `key`, or none.
  subscript(each key: String) -> [JSONValue] { self[key]?.array ?? [] }
}

extension JSONDocument {
  /// The elements of the array that `path` leads to from `value`, which stands at `base`, with their places.
  func elements(of value: JSONValue, under key: String, base: [String] = []) -> [(
    value: JSONValue, location: RowLocation
  )] {
    value[each: key].enumerated().map {
      ($1, RowLocation(file: file, line: location(ofElement: $0, at: base + [key]).line))
    }
  }
}

extension Concern {
  static let emptyIntent = Concern("empty_intent", "intent", "with no samples left out")
}
