import Glossa

extension AssistantExport {
  /// Reads the CSV in which Dialogflow CX exports intents. Only an intent's first row has its name and language.
  fileprivate init(dialogflowTable source: TextSource, context: ReadingContext) throws {
    self.init(format: .dialogflowCX, name: source.name)
    let table = try DelimitedText(source, options: context.options)
    var rows: [TableRow] = []
    while let batch = try table.nextRows() { rows += batch.filter { !$0.isBlank } }
    for row in rows.dropFirst() {
      let location = RowLocation(file: name, line: row.line)
      if intents.isEmpty || !row[0].isBlank || !row[1].isBlank {
        let name = row[0].isBlank ? intents.last?.name ?? "" : row[0].trimmed
        intents.append(Intent(name: name, locale: row[1].isBlank ? nil : row[1].trimmed, file: source.name))
      }
      // The comma of an annotation is not always in quotes.
      let phrase = row.cells.prefix(row.width).dropFirst(2).joined(separator: table.delimiter)
      var sample = DataRow(parts: Self.parts(of: phrase), at: location) { $0["parameter"]?.string }
      if row.flaw != nil {
        sample.markDamaged("this row is too long, or opens a quote that is never closed", remedy: "Mend it.")
      }
      if sample.isDamaged || !phrase.isBlank { intents[intents.count - 1].samples.append(.text(sample)) }
    }
  }

  /// The parts of a phrase in which `(green)[@sys.color, color]` is an annotation.
  private static func parts(of phrase: String) -> [JSONValue] {
    var parts: [JSONValue] = []
    var rest = Array(phrase.utf8)[...]
    while let middle = rest.position(of: ")["), let end = rest.position(of: "]", from: middle) {
      let names = rest[middle + 2..<end].split(separator: UInt8(ascii: ","))
      if let start = rest[..<middle].lastIndex(of: UInt8(ascii: "(")), names.count == 2 {
        parts.append(["text": .string(rest[..<start].text)])
        parts.append([
          "text": .string(rest[start + 1..<middle].text), "parameter": .string(names[1].text.trimmed),
        ])
      } else {
        parts.append(["text": .string(rest[...end].text)])
      }
      rest = rest[(end + 1)...]
    }
    return parts + [["text": .string(rest.text)]]
  }
}

extension TextFormat {
  static let dialogflowTable = TextFormat(NamedFormat("dialogflow-csv", title: "Dialogflow CX intents")) {
    sample in
    sample.lines.first?.nameParts == ["intent", "display", "name", "language", "phrase"]
      && sample.context.options.textColumns.isEmpty && sample.context.options.labelColumn == nil
  } reader: { source, context in
    try AssistantExport(dialogflowTable: source, context: context).reader(context: context)
  }
}
