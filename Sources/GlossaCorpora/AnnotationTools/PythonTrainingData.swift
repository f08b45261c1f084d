import Glossa

extension NamedFormat {
  static let python = NamedFormat("python", title: "Python list")
}

extension TextFormat {
  /// A list as spaCy's tutorials write it in Python: `TRAIN_DATA = [("text", {"entities": [(0, 4, "PER")]})]`.
  static let python = TextFormat(.python) { sample in
    let text = sample.source.unread
    guard let bracket = text.prefix(100).firstIndex(of: UInt8(ascii: "[")) else { return false }
    let lead = text[..<bracket].text.words
    let isAssigned = lead.count <= 2 && lead.last?.hasSuffix("=") == true
    let opening = text[bracket...].prefix(100).filter { !$0.isBlank }
    // A list that stands alone may be JSON, which has no tuples and no single quotes.
    let isPython = opening.starts(with: "[(".utf8) || opening.starts(with: "[['".utf8)
    return (isAssigned || lead.isEmpty && isPython)
      && ["'entities'", "\"entities\""].contains { text.prefix(100_000).position(of: $0) != nil }
  } reader: { source, context in
    try source.extendToEnd()
    guard let list = ListLiteral.value(of: source.unread.drop { $0 != UInt8(ascii: "[") }.text) else {
      throw GlossaError(
        "this is Python, but not one list of plain values",
        remedy: "Remove its comments and other code, or write the list with json.dump().", file: source.name)
    }
    let reader = try JSONRows.reader(
      for: JSONDocument(list, file: source.name), details: [], context: context)
    return RetitledReader(reader, as: .python)
  }
}
