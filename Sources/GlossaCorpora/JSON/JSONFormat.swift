import Glossa

/// A format that is one shape of JSON document, such as an assistant's export.
struct JSONFormat: FormatDefinition {
  let format: NamedFormat
  let carrier: NamedFormat? = .json
  /// A reader for the document, or `nil` if it has another shape.
  let reader: @Sendable (JSONDocument, ReadingContext) throws -> (any RowReader)?

  init(
    _ format: NamedFormat,
    reader: @escaping @Sendable (JSONDocument, ReadingContext) throws -> (any RowReader)?
  ) {
    self.format = format
    self.reader = reader
  }
}

extension TextFormat {
  static let jsonLines = TextFormat(.jsonLines) { sample in
    sample.looksLikeJSON && (JSONLines.matches(sample.source) || !sample.mayBeDocument)
  } reader: {
    try JSONLines.reader(for: $0, context: $1)
  }

  static let json = TextFormat(.json) { sample in
    sample.looksLikeJSON
  } reader: { source, context in
    let document = try JSONDocument(source)
    let named = context.options.namedFormat
    let shapes = context.definitions(JSONFormat.self).filter { named == nil || $0.format == named }
    for shape in shapes {
      if let reader = try shape.reader(document, context) { return reader }
    }
    if let named, named != .json, !shapes.isEmpty {
      throw GlossaError(
        "this is not in the format \(named.name)", remedy: "Leave out \(setting: "format").",
        file: source.name)
    }
    return try JSONRows.reader(
      for: document, details: source.encodingTitle.map { [$0] } ?? [], context: context)
  }
}

extension TextSample {
  /// Whether the text opens as JSON does. A sentence such as "[laughs] no" opens with a bracket too.
  fileprivate var looksLikeJSON: Bool {
    if promised == .json || promised == .jsonLines { return true }
    let start = Array(source.unread.lazy.filter { !$0.isBlank }.prefix(2)).text
    guard ["{\"", "{}", "[{", "[[", "[\"", "[]"].contains(start) else { return false }
    guard let first = source.peekLines(limit: 50).lines.first(where: { !source.isBlank($0) }) else {
      return true
    }
    let line = source.buffer[first.range]
    if line.count(where: { !$0.isBlank }) == 1 || (try? JSONValue(parsing: line)) != nil { return true }
    return promised == nil && line.position(of: "](") == nil
      && (line.position(of: "\":") != nil || line.last == UInt8(ascii: ","))
      || line.count == 2
  }

  /// Whether JSON that is not plainly a value a line is one document, rather than damaged lines.
  fileprivate var mayBeDocument: Bool {
    if promised != .jsonLines || source.unread.first(where: { !$0.isBlank }) == UInt8(ascii: "[") {
      return true
    }
    let lines = source.peekLines(limit: 1000).lines
    let isSingle = source.isComplete && lines.count { !source.isBlank($0) } == 1
    let isIndented = lines.first.map { source.buffer[$0.range].text.trimmed == "{" } ?? false
    return isIndented || isSingle && !context.options.skipsBadRows
  }
}
