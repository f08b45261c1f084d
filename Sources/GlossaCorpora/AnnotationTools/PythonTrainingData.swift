import Glossa

extension NamedFormat {
  static let python = NamedFormat("python", title: "Python list")
}

extension TextFormat {
  /// A list as spaCy's tutorials write it in Python: `TRAIN_DATA = [("text", {"entities": [(0, 4, "PER")]})]`.
  static let python = TextFormat(.python) { sample in
    let start = sample.source.unread.prefix(200).filter { !$0.isBlank }
    let value = start.drop { $0.isLetter || $0.isDigit || $0 == UInt8(ascii: "_") }
    return ["[('", "[(\"", "=[('", "=[(\"", "[['", "=[['", "=[[\""].contains { value.starts(with: $0.utf8) }
      && ["{'entities'", "{\"entities\""].contains { sample.source.unread.position(of: $0) != nil }
      && (value.startIndex > 0) == (value.first == UInt8(ascii: "="))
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
