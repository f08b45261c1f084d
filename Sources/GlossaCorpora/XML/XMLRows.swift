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
    let records = records(in: try XMLNode.document(in: source), options: context.options)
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

  /// The outermost elements that repeat and have a text of their own, which is a field that is named as one.
  private static func records(in document: XMLNode, options: ReadingOptions) -> [XMLNode] {
    let given = (options.textColumns + options.preferredTextColumns).map(Column.init)
    func isText(_ name: String) -> Bool {
      ColumnRole.text.rank(of: name) ?? .max <= 3 || given.contains { $0.matches(name) }
    }
    func hasText(_ element: XMLNode) -> Bool {
      let texts = element.children.filter { isText($0.name) && !$0.text.isBlank }.map(\.name)
      return !element.text.isBlank || element.attributes.contains { isText($0.name) }
        || !texts.isEmpty && texts.distinct.count == texts.count
    }
    var level = document.children
    var lone: [XMLNode] = []
    while !level.isEmpty {
      let counts = level.filter(hasText).map(\.name).tally
      if let best = counts.max(by: { ($0.value, $1.key) < ($1.value, $0.key) }) {
        let records = level.filter { $0.name == best.key }
        if records.count > 1 { return records }
        if lone.isEmpty { lone = records }
      }
      level = level.flatMap(\.children)
    }
    return lone
  }
}
