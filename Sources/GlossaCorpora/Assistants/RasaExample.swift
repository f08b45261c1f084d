import Glossa

extension DataRow {
  /// Reads an example in which Rasa's marks stand: `[Oslo](city)`, `[NYC](city:New York)`,
  /// `[Oslo]{"entity": "city"}`, or a list of such objects.
  ///
  /// - Parameter meanings: Gains the values that the marks give their words.
  init(rasaExample example: String, at location: RowLocation, meanings: inout [ValueList]) {
    self.init(text: "", location: location)
    var plain: [UInt8] = []
    var spans: [MarkedSpan] = []
    var opening: Int?
    var rest = Array(example.trimmed.utf8)[...]
    while let byte = rest.popFirst() {
      if byte == UInt8(ascii: "[") { opening = plain.count }
      if byte == UInt8(ascii: "]"), let start = opening.take() {
        if let (entities, end) = annotation(in: rest.prefix(Self.longestAnnotation)) {
          plain.remove(at: start)
          for entity in entities {
            spans.append(MarkedSpan(range: start..<plain.count, label: entity.label))
            guard let value = entity.value else { continue }
            meanings.append(ValueList(slot: entity.label, text: plain[start...].text, meaning: value))
          }
          rest = rest[end...]
          continue
        }
        if rest.prefix(2).contains(where: "({".utf8.contains) { note(.brokenMark, example.quoted()) }
      }
      plain.append(byte)
    }
    text = plain.text
    setSpans(spans)
  }

  private static let longestAnnotation = 1000

  private struct Entity {
    let label: String
    let value: String?
  }

  /// The entities of the annotation that `bytes` start with, and where it ends.
  private mutating func annotation(in bytes: ArraySlice<UInt8>) -> (entities: [Entity], end: Int)? {
    if bytes.first == UInt8(ascii: "(") {
      guard let close = bytes.firstIndex(of: UInt8(ascii: ")")),
        case let label = bytes[..<close].dropFirst().prefix(while: { $0 != UInt8(ascii: ":") }).text.trimmed,
        !label.isEmpty
      else { return nil }
      let value = bytes[..<close].drop { $0 != UInt8(ascii: ":") }.dropFirst().text
      return ([Entity(label: label, value: value.isBlank ? nil : value)], close + 1)
    }
    guard bytes.first == UInt8(ascii: "{") || bytes.starts(with: "[{".utf8) else { return nil }
    let (value, length) = bytes.withUnsafeBufferPointer { bytes in
      var scanner = JSONScanner(bytes)
      return (try? scanner.readValue(), scanner.position)
    }
    let entities = value.map { $0.array ?? [$0] } ?? []
    let named = entities.map { Entity(label: $0["entity"]?.scalarText ?? "", value: $0["value"]?.scalarText) }
      .filter { !$0.label.isBlank }
    guard !named.isEmpty else { return nil }
    for entity in entities { noteRole(of: entity) }
    return (named, bytes.startIndex + length)
  }

  /// Notes that an entity of Rasa or LUIS has a role or a group, which its span does not keep.
  mutating func noteRole(of entity: JSONValue) {
    guard let role = (entity["role"] ?? entity["group"])?.scalarText, !role.isBlank else { return }
    note(.entityRole, "\(role.quoted()) of \((entity["entity"]?.scalarText ?? "").quoted())")
  }
}

extension Concern {
  static let entityRole = Concern(
    "entity_role", "span", "with a role or a group, labelled by the entity alone")
}
