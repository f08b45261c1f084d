/// Steps through the tags and text of plain XML.
///
/// It knows no document types and no entities but XML's own, so a file can neither expand nor reach outside.
struct XMLScanner {
  enum Event {
    /// A start tag. An empty element gives its `end` next.
    case start(Tag)
    case end(String)
    case text(ArraySlice<UInt8>)
  }

  struct Tag {
    /// The name without its namespace prefix.
    let name: String
    fileprivate let attributes: ArraySlice<UInt8>

    /// The value of the attribute called `name`, whatever its namespace prefix.
    subscript(name: String) -> String? {
      var rest = attributes
      while let (key, value) = Self.nextAttribute(in: &rest) {
        if localName(key).elementsEqual(name.utf8) { return decode(value) }
      }
      return nil
    }

    /// Every attribute but those that declare namespaces.
    var allAttributes: [(name: String, value: String)] {
      var rest = attributes
      var all: [(name: String, value: String)] = []
      while let (key, value) = Self.nextAttribute(in: &rest) {
        if !key.starts(with: "xmlns".utf8) { all.append((localName(key).text, decode(value))) }
      }
      return all
    }

    private static func nextAttribute(in rest: inout ArraySlice<UInt8>) -> (
      ArraySlice<UInt8>, ArraySlice<UInt8>
    )? {
      guard let opening = rest.firstIndex(where: { $0 == .doubleQuote || $0 == .singleQuote }),
        let closing = rest[(opening + 1)...].firstIndex(of: rest[opening])
      else { return nil }
      defer { rest = rest[(closing + 1)...] }
      let key = rest[..<opening].drop(while: \.isBlank).prefix { $0 != UInt8(ascii: "=") && !$0.isBlank }
      return (key, rest[opening + 1..<closing])
    }
  }

  private static let entities: [String: Unicode.Scalar] = [
    "amp": "&", "lt": "<", "gt": ">", "quot": "\"", "apos": "'",
  ]

  private var rest: ArraySlice<UInt8>
  private var emptyElement: String?

  init(_ bytes: [UInt8]) { rest = bytes[...] }

  /// How many bytes have been read.
  var position: Int { rest.startIndex }

  /// Whether every byte has been read.
  var isAtEnd: Bool { rest.isEmpty }

  /// The next event, or `nil` at the end or at a tag that never closes.
  mutating func next() -> Event? {
    if let name = emptyElement.take() { return .end(name) }
    while rest.starts(with: "<!".utf8) || rest.starts(with: "<?".utf8) {
      let isText = rest.starts(with: "<![CDATA[".utf8)
      let mark = isText ? "]]>" : rest.starts(with: "<!--".utf8) ? "-->" : ">"
      guard let end = rest.position(of: mark) else { return nil }
      let inner = rest[..<end].dropFirst(9)
      rest = rest[(end + mark.utf8.count)...]
      if isText { return .text(inner.flatMap { $0 == UInt8(ascii: "&") ? Array("&amp;".utf8) : [$0] }[...]) }
    }
    guard let first = rest.first else { return nil }
    guard first == UInt8(ascii: "<") else {
      let text = rest.prefix { $0 != UInt8(ascii: "<") }
      rest = rest[text.endIndex...]
      return .text(text)
    }
    return nextTag()
  }

  private mutating func nextTag() -> Event? {
    var quote: UInt8?
    let end = rest.firstIndex { byte in
      if byte == quote {
        quote = nil
      } else if quote == nil, byte == .doubleQuote || byte == .singleQuote {
        quote = byte
      }
      return quote == nil && byte == UInt8(ascii: ">")
    }
    guard let end else { return nil }
    let slash = UInt8(ascii: "/")
    let body = rest[..<end].dropFirst()
    rest = rest[(end + 1)...]
    let qualified = body.drop { $0 == slash }.prefix { !$0.isBlank && $0 != slash }
    let name = Self.localName(qualified).text
    if body.first == slash { return .end(name) }
    if body.last == slash { emptyElement = name }
    return .start(Tag(name: name, attributes: body[qualified.endIndex...]))
  }

  private static func localName(_ name: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
    name.lastIndex(of: UInt8(ascii: ":")).map { name[($0 + 1)...] } ?? name
  }

  /// Text with its references decoded, and its line ends as line feeds (XML 1.0, sections 2.11 and 4.1).
  static func decode(_ text: ArraySlice<UInt8>) -> String {
    var output: [UInt8] = []
    var rest = text
    while let mark = rest.firstIndex(where: { $0 == UInt8(ascii: "&") || $0 == .carriageReturn }) {
      output += rest[..<mark]
      let (scalar, length) = character(at: rest[mark...].prefix(16))
      output += scalar.utf8
      rest = rest[(mark + length)...]
    }
    return output.isEmpty ? rest.text : (output + rest).text
  }

  /// What the line end or the reference at the start of `bytes` stands for.
  private static func character(at bytes: ArraySlice<UInt8>) -> (Unicode.Scalar, length: Int) {
    if bytes.first == .carriageReturn { return ("\n", bytes.dropFirst().first == .lineFeed ? 2 : 1) }
    guard let end = bytes.firstIndex(of: UInt8(ascii: ";")) else { return ("&", 1) }
    let name = bytes[..<end].dropFirst().text
    let isHexadecimal = name.hasPrefix("#x")
    let code =
      name.hasPrefix("#")
      ? UInt32(name.dropFirst(isHexadecimal ? 2 : 1), radix: isHexadecimal ? 16 : 10) : nil
    guard let scalar = code.flatMap(Unicode.Scalar.init) ?? entities[name] else { return ("&", 1) }
    return (scalar, end - bytes.startIndex + 1)
  }

  /// Every start tag called `name` in a document.
  static func tags(named name: String, in bytes: [UInt8]) -> [Tag] {
    var scanner = XMLScanner(bytes)
    var tags: [Tag] = []
    while let event = scanner.next() {
      if case .start(let tag) = event, tag.name == name { tags.append(tag) }
    }
    return tags
  }

}
