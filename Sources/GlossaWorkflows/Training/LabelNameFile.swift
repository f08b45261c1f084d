/// A file with a label's name on each line and, after a tab, its description; or a table with those two columns.
struct LabelNameFile {
  private struct Line {
    var cells: [String]
    let location: RowLocation

    var name: LabelName {
      let description = cells.dropFirst().filter { !$0.isEmpty }.joined(separator: " ")
      return LabelName(cells[0], description: description.isEmpty ? nil : description)
    }

    func column(named names: Set<String>) -> Int? { cells.firstIndex { names.contains($0.lowercased()) } }
  }

  /// What a header may call the names. Alone on a line, only the first two are taken for one.
  private static let nameHeaders = [
    "label", "labels", "name", "label name", "label_name", "category", "intent", "topic", "kategorie",
    "catégorie", "categoría", "etiqueta",
  ]
  private static let descriptionHeaders: Set<String> = [
    "description", "descriptions", "definition", "beschreibung", "descripción",
  ]

  let names: [LabelName]
  private let lines: [Line]

  init(path: String, reading: ReadingOptions, in context: WorkflowContext) throws {
    lines = Self.withoutHeader(try Self.lines(at: path, reading: reading))
    names = lines.map(\.name)
    try check(path: path)
    let describedCount = names.count { $0.description != nil }
    let list = names.map { $0.label.quoted(limit: 30) }.listed(limit: 3)
    context.noteReading("\(path): the labels \(list); \(describedCount.grouped) with a description")
    warn("name_without_words", "with no word and no description to go by", in: context) {
      !names[$0].wording.contains(where: \.isLetter)
    }
    warn(
      "name_for_the_rest", "for whatever is left, which no text resembles; examples of it would help",
      in: context
    ) {
      ["other", "others", "none", "misc", "unknown"].contains(names[$0].wording)
    }
    let marks = [": ", " - ", "  ", ";"] + (names.allSatisfy { $0.label.contains(",") } ? [","] : [])
    warn("name_with_description", "may include a description, which belongs after a tab", in: context) {
      index in
      describedCount == 0 && marks.contains { names[index].label.contains($0) }
    }
    warn(
      "name_or_title", "may be a title, since it is the first and the only one with no description",
      in: context
    ) {
      $0 == 0 && names[0].description == nil && describedCount == names.count - 1 && describedCount > 1
    }
    let areSwapped = names.allSatisfy { $0.label.contains(" ") && $0.description?.contains(" ") == false }
    warn("name_after_description", "may be descriptions, which belong after the names", in: context) { _ in
      areSwapped
    }
  }

  /// The lines but for blank ones, comments and the fences of Markdown.
  private static func lines(at path: String, reading: ReadingOptions) throws -> [Line] {
    var options = reading.forOtherData
    let isTable = ["csv", "xlsx"].contains(URL(filePath: path).pathExtension.lowercased())
    options.format = isTable ? nil : .lines
    options.hasHeader = isTable ? false : nil
    options.textColumns = isTable ? ["1"] : []
    let stream = try RowStream(contentsOf: URL(data: path), options: options)
    var lines: [Line] = []
    while let rows = try stream.nextBatch() {
      for row in rows where !row.text.hasPrefix("# ") && !row.text.hasPrefix("```") {
        let parts = row.text.split(separator: "\t", omittingEmptySubsequences: false).map(unquoted)
        // A spreadsheet quotes a cell that has a line break, whose second line would be taken for a name.
        if !isTable, parts.contains(where: { $0.first == "\"" && !$0.dropFirst().contains("\"") }) {
          throw row.location.error(
            "a quote is not closed on its line",
            remedy: "Keep each description on one line, or save the file as CSV.")
        }
        lines.append(Line(cells: isTable ? row.columns.map(\.value.trimmed) : parts, location: row.location))
      }
    }
    return lines.filter { !$0.cells.allSatisfy(\.isEmpty) }
  }

  private static func unquoted(_ cell: Substring) -> String {
    let text = String(cell).trimmed
    return text.count > 1 && text.first == "\"" && text.last == "\""
      ? String(text.dropFirst().dropLast()) : text
  }

  /// The lines below the header, if there is one, each with its name first.
  private static func withoutHeader(_ lines: [Line]) -> [Line] {
    for (index, header) in lines.prefix(10).enumerated() {
      guard let name = header.column(named: Set(nameHeaders)),
        let description = header.column(named: descriptionHeaders)
      else { continue }
      return lines[(index + 1)...].map { line in
        Line(
          cells: [name, description].map { line.cells.dropFirst($0).first ?? "" }, location: line.location)
      }
      .filter { $0.cells != ["", ""] }
    }
    let rest = lines.map { Line(cells: $0.cells.filter { !$0.isEmpty }, location: $0.location) }
    let isHeader = rest.first?.cells.count == 1 && rest[0].column(named: Set(nameHeaders.prefix(2))) != nil
    return isHeader ? Array(rest.dropFirst()) : rest
  }

  private func check(path: String) throws {
    let form: Message = "Put each label's name on a line of its own, and any description after a tab."
    if let first = names.first?.label, first == "[" || first.hasPrefix("[\"") || first.hasPrefix("{") {
      throw lines[0].location.error("this is JSON", remedy: form)
    }
    if let first = lines.first, first.cells.count > 1,
      first.cells.dropFirst().contains(where: { $0.lowercased() == "text" })
    {
      throw first.location.error("this is a table of texts, not of labels' names", remedy: form)
    }
    guard names.count >= 2 else {
      throw GlossaError(
        "it has \(names.count.counted("name")), and a classifier needs two labels or more", remedy: form,
        file: path)
    }
    var labelsByKey: [String: String] = [:]
    for (name, line) in zip(names, lines) {
      if name.label.isEmpty {
        throw line.location.error("a description has no name", remedy: "Name its label.")
      }
      for key in [name.label.lowercased(), name.wording].distinct {
        guard let earlier = labelsByKey.updateValue(name.label, forKey: key) else { continue }
        throw line.location.error(
          "\(name.label.quoted()) repeats \(earlier.quoted())", remedy: "Name each label once.")
      }
    }
  }

  private func warn(
    _ kind: String, _ problem: String, in context: WorkflowContext, where isAmiss: (Int) -> Bool
  ) {
    let found = names.indices.filter(isAmiss)
    guard !found.isEmpty else { return }
    context.warn(
      kind, "\(found.count.counted("label name")) \(problem)",
      places: found.prefix(3).map { "\(lines[$0].location): \(names[$0].label.quoted())" })
  }
}
