/// What a person says of one text: its labels, or its spans.
public struct Annotation: Hashable, Sendable {
  /// The labels of the whole text.
  public var labels: [String]
  /// The spans, in order and without overlaps.
  public var spans: [MarkedSpan]

  /// Creates an annotation. A classifier's has labels, and a tagger's has any number of spans.
  public init(labels: [String] = [], spans: [MarkedSpan] = []) {
    self.labels = labels
    self.spans = spans
  }

  /// The label of the text or of each span.
  var names: [String] { labels + spans.map(\.label) }
}

extension Annotation {
  /// Reads the `label`, `labels` or `spans` of a JSON object, whose offsets count the code points of `text`.
  package init(json: JSONValue, text: String, kind: ExampleKind) throws {
    if kind == .taggedSentence {
      guard let spans = json["spans"]?.array else { throw GlossaError(#"it has no list of "spans""#) }
      let offsets = spans.isEmpty ? [] : Self.byteOffsets(in: text)
      self.init(spans: try spans.map { try Self.span($0, offsets: offsets) })
      self.spans.sort { $0.range.lowerBound < $1.range.lowerBound }
    } else {
      let value = json["label"] ?? json["labels"] ?? .null
      self.init(labels: (value.array ?? [value]).compactMap(Self.name))
    }
    try check(on: text, kind: kind)
  }

  /// The members that ``init(json:text:kind:)`` reads. A span's own text tells any reader what its offsets count.
  func members(on text: String, kind: ExampleKind, labelKey: String) -> [JSONValue.Member] {
    guard kind == .taggedSentence else {
      let isPlain = labels.count == 1 && labelKey == "label"
      return [.init(labelKey, isPlain ? .string(labels[0]) : JSONValue(labels))]
    }
    return [.init("spans", spansJSON(on: text))]
  }

  func spansJSON(on text: String) -> JSONValue {
    var bytes = UTF8Offsets(in: text)
    var codePoints = CodePointOffsets(in: text)
    return .array(
      spans.map { span in
        let range = bytes.range(span.range)
        let piece = String(text.unicodeScalars[range])
        return JSONValue(piece: piece, at: codePoints.range(range), ["label": .string(span.label)])
      })
  }

  /// Throws unless training could use this as an example of `kind`.
  func check(on text: String, kind: ExampleKind) throws {
    guard kind == .taggedSentence ? labels.isEmpty : !labels.isEmpty && spans.isEmpty else {
      throw GlossaError(kind == .taggedSentence ? "a tagger's answer has only spans" : #"it has no "label""#)
    }
    try names.forEach(Self.check(name:))
    let edges = spans.flatMap { [$0.range.lowerBound, $0.range.upperBound] }
    let places = Set(edges.isEmpty ? [] : Self.byteOffsets(in: text))
    guard edges == edges.sorted(), edges.allSatisfy(places.contains), !spans.contains(where: \.range.isEmpty)
    else { throw GlossaError("its spans overlap, or do not lie in its text") }
  }

  static func check(name: String) throws {
    guard !name.allSatisfy(\.isWhitespace), !name.contains(where: \.isNewline), name.utf8.count <= 1000 else {
      throw GlossaError("\(name.quoted()) is no name for a label", remedy: "Give it a few words on one line.")
    }
  }

  private static func name(_ value: JSONValue) -> String? {
    value.string ?? (value.double != nil || value.boolean != nil ? value.text() : nil)
  }

  private static func span(_ json: JSONValue, offsets: [Int]) throws -> MarkedSpan {
    guard let start = json["start"]?.integer, let end = json["end"]?.integer,
      let label = json["label"].flatMap(name), 0 <= start, start < end, end < offsets.count
    else { throw GlossaError(#"a span needs a "label", and a "start" and an "end" inside its text"#) }
    return MarkedSpan(range: offsets[start]..<offsets[end], label: label)
  }

  /// Where each code point starts, and then where the text ends.
  private static func byteOffsets(in text: String) -> [Int] {
    text.unicodeScalars.reduce(into: [0]) { $0.append($0[$0.count - 1] + UTF8.width($1)) }
  }
}
