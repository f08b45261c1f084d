import Glossa

extension NamedFormat {
  static let xml = NamedFormat("xml", title: "XML")
}

extension TextFormat {
  static let xml = TextFormat(.xml, matches: XMLRows.matches, reader: XMLRows.reader)
}

/// Reads XML that repeats one element for each row, with the row's fields as attributes or as children.
enum XMLRows {
  private static let htmlNames: Set<String> = [
    "html", "head", "body", "p", "div", "span", "a", "b", "i", "em", "strong", "h1", "h2", "h3", "ul", "ol",
    "li", "br",
    "article", "section", "blockquote", "table", "img",
  ]
  private static let remedy: Message =
    "Export its texts and labels as CSV or JSON Lines, or pass \(setting: "format", "lines") to read each line as a text."

  /// HTML is prose with markup, and a text may start with a placeholder such as `<user>` that never closes.
  @Sendable static func matches(_ sample: TextSample) -> Bool {
    guard sample.lines.first?.trimmed.hasPrefix("<") == true else { return false }
    var scanner = XMLScanner(Array(sample.source.unread.prefix(100_000)))
    while let event = scanner.next() {
      guard case .start(let tag) = event else { continue }
      let name = tag.name.lowercased()
      let first = sample.lines[0].trimmed
      if sample.pathExtension == "xml" || first.hasPrefix("<?xml") { return name != "html" }
      return first.hasSuffix(">") && (!htmlNames.contains(name) || holdsTaggedWords(scanner))
        && sample.lines.contains { $0.contains("</") || $0.contains("/>") }
    }
    return false
  }

  private static func holdsTaggedWords(_ start: XMLScanner) -> Bool {
    var scanner = start
    var texts: [String] = []
    while let event = scanner.next() {
      if case .text(let text) = event, !text.allSatisfy(\.isBlank) { texts.append(text.text) }
    }
    return TaggedWords.detected(in: texts) != nil
  }

  @Sendable static func reader(for source: TextSource, context: ReadingContext) throws -> any RowReader {
    let records = XMLRecords(options: context.options).all(in: try XMLNode.document(in: source))
    guard let first = records.first else {
      throw GlossaError("this is XML, but no element in it has a text", remedy: remedy, file: source.name)
    }
    if let mixed = records.first(where: \.hasMixedContent) {
      throw GlossaError(
        "this is XML with tags inside its texts, which Glossa does not read", remedy: remedy,
        file: source.name,
        line: mixed.line)
    }
    func rows(of records: [XMLNode]) -> [DataRow] {
      records.map { record in
        var row = DataRow(text: "", location: RowLocation(file: source.name, line: record.line))
        row.fields = record.fields
        return row
      }
    }
    var all = rows(of: records)
    var columns = try ColumnReader(firstRows: all, file: source.name, isTable: false, context: context)
    var detail = "a row in each \(first.name.quoted())"
    // As in a plain file, each line of tagged words is a sentence, unless the element is one.
    if columns.mapping.taggedWords != nil, !["s", "sent", "sentence"].contains(first.name.lowercased()),
      case let lines = records.flatMap(\.lines), lines.count > records.count
    {
      all = rows(of: lines)
      detail = "a row on each line of \(first.name.quoted())"
    }
    columns.fill(firstRows: &all)
    let details = [detail, source.encodingTitle].compactMap { $0 }
    return LoadedReader(all, detection: columns.mapping.detection(format: .xml, details: details))
  }
}
