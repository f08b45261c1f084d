/// Steps through the tags and text of the plain XML that workbooks hold.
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
      while let opening = rest.firstIndex(where: { $0 == .doubleQuote || $0 == .singleQuote }),
        let closing = rest[(opening + 1)...].firstIndex(of: rest[opening])
      {
        let key = rest[..<opening].drop(while: \.isBlank).prefix { $0 != UInt8(ascii: "=") && !$0.isBlank }
        if localName(key).elementsEqual(name.utf8) { return decode(rest[opening + 1..<closing]) }
        rest = rest[(closing + 1)...]
      }
      return nil
    }
  }

  private var rest: ArraySlice<UInt8>
  private var emptyElement: String?

  init(_ bytes: [UInt8]) { rest = bytes[...] }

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

  /// Text with its references decoded: XML's, and the `_x000D_` that Excel writes for control characters.
  static func decode(_ text: ArraySlice<UInt8>) -> String {
    var output: [UInt8] = []
    var rest = text
    while let mark = rest.firstIndex(where: { $0 == UInt8(ascii: "&") || $0 == UInt8(ascii: "_") }) {
      output += rest[..<mark]
      let (scalar, length) = reference(at: rest[mark...].prefix(12)) ?? (Unicode.Scalar(rest[mark]), 1)
      output += scalar.utf8
      rest = rest[(mark + length)...]
    }
    return output.isEmpty ? rest.text : (output + rest).text
  }

  private static func reference(at bytes: ArraySlice<UInt8>) -> (Unicode.Scalar, length: Int)? {
    func scalar(_ digits: some StringProtocol, radix: Int) -> Unicode.Scalar? {
      UInt32(digits, radix: radix).flatMap(Unicode.Scalar.init)
    }
    if bytes.starts(with: "_x".utf8), bytes.dropFirst(6).first == UInt8(ascii: "_") {
      return scalar(bytes.dropFirst(2).prefix(4).text, radix: 16).map { ($0, 7) }
    }
    guard bytes.first == UInt8(ascii: "&"), let end = bytes.firstIndex(of: UInt8(ascii: ";")) else {
      return nil
    }
    let name = bytes[..<end].dropFirst().text
    let named: [String: Unicode.Scalar] = ["amp": "&", "lt": "<", "gt": ">", "quot": "\"", "apos": "'"]
    let found =
      name.hasPrefix("#x")
      ? scalar(name.dropFirst(2), radix: 16)
      : name.hasPrefix("#") ? scalar(name.dropFirst(), radix: 10) : named[name]
    return found.map { ($0, end - bytes.startIndex + 1) }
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

  /// Reads to the end of the open element `name`, and returns the text of its value and text elements.
  ///
  /// Formulas, and the phonetic guides of Japanese text, are passed over.
  mutating func readCellText(until name: String) -> String {
    var (text, isInText, isInGuide) = ("", false, false)
    while let event = next() {
      switch event {
      case .start(let tag):
        isInText = tag.name == "t" || tag.name == "v"
        isInGuide = isInGuide || tag.name == "rPh"
      case .end(name): return text
      case .end(let inner): (isInText, isInGuide) = (false, isInGuide && inner != "rPh")
      case .text(let bytes): if isInText, !isInGuide { text += Self.decode(bytes) }
      }
    }
    return text
  }
}
