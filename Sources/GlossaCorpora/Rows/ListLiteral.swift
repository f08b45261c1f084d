import Glossa

/// Reads a list that JSON, Python or NumPy wrote into a table's cell, such as `['a', "it's", (0, 3)]` or `[1 0 0]`.
struct ListLiteral {
  private static let depthLimit = 32

  private var rest: ArraySlice<UInt8>

  /// The elements of a list in square brackets. Bare words are no elements, so `[laughs]` is no list.
  static func parse(_ text: String) -> [JSONValue]? {
    guard text.utf8.last == UInt8(ascii: "]") else { return nil }
    return value(of: text)?.array
  }

  /// The value of any literal. Tuples and sets become arrays, and dictionaries become objects.
  static func value(of text: String) -> JSONValue? {
    if let value = try? JSONValue(parsing: text) { return value }
    var literal = ListLiteral(rest: Array(text.utf8)[...])
    let value = literal.readValue(depth: 0)
    return literal.rest.allSatisfy(\.isBlank) ? value : nil
  }

  private mutating func readValue(depth: Int) -> JSONValue? {
    rest = rest.drop(while: \.isBlank)
    guard depth < Self.depthLimit, let first = rest.first else { return nil }
    switch Unicode.Scalar(first) {
    case "'", "\"": return readString().map(JSONValue.string)
    case "[": return readItems(until: "]", depth: depth)
    case "(": return readItems(until: ")", depth: depth)
    case "{": return readItems(until: "}", depth: depth)
    default: return readWord(depth: depth)
    }
  }

  /// Reads from an opening bracket to its closing one. NumPy puts no commas between the items.
  private mutating func readItems(until closing: Unicode.Scalar, depth: Int) -> JSONValue? {
    rest.removeFirst()
    var values: [JSONValue] = []
    var members: [JSONValue.Member] = []
    while !skip(closing) {
      if rest.starts(with: "dtype=".utf8) {
        rest = rest.drop { $0 != UInt8(ascii: ")") }
        continue
      }
      guard let value = readValue(depth: depth + 1) else { return nil }
      if closing == "}", skip(":") {
        guard let key = value.scalarText, let content = readValue(depth: depth + 1) else { return nil }
        members.append(.init(key, content))
      } else {
        values.append(value)
      }
      let isParted = rest.first?.isBlank == true || rest.first == UInt8(ascii: closing)
      guard skip(",") || isParted else { return nil }
    }
    return members.isEmpty ? .array(values) : values.isEmpty ? .object(members) : nil
  }

  /// Reads a number, a constant, a string with a prefix, or a call such as `array([1, 2])` or `np.int64(3)`.
  private mutating func readWord(depth: Int) -> JSONValue? {
    let bytes = rest.prefix { $0.isLetter || $0.isDigit || "._+-".utf8.contains($0) }
    rest = rest[bytes.endIndex...]
    let word = bytes.text
    if word == "u", rest.first == .singleQuote || rest.first == .doubleQuote {
      return readString().map(JSONValue.string)
    }
    if rest.first == UInt8(ascii: "("), word.hasPrefix("np.") || ["array", "list", "c"].contains(word) {
      guard let arguments = readItems(until: ")", depth: depth)?.array else { return nil }
      // R writes a vector as `c("a", "b")`.
      return word == "c" ? .array(arguments) : arguments.first
    }
    switch word {
    case "True", "true": return .boolean(true)
    case "False", "false": return .boolean(false)
    case "None", "null", "nan": return .null
    default:
      // NumPy writes 1.0 as `1.`.
      let digits = word.hasSuffix(".") ? word + "0" : word
      return (try? JSONValue(parsing: digits)).flatMap { $0.double == nil ? nil : $0 }
    }
  }

  private mutating func readString() -> String? {
    let quote = rest.removeFirst()
    return Self.readString(closedBy: quote, from: &rest)
  }

  /// Reads the rest of a string with backslash escapes. Returns `nil` if it never closes.
  static func readString(closedBy quote: UInt8, from rest: inout ArraySlice<UInt8>) -> String? {
    var text: [UInt8] = []
    while let byte = rest.popFirst() {
      if byte == quote { return text.text }
      if byte == .backslash { text += readEscape(from: &rest) } else { text.append(byte) }
    }
    return nil
  }

  /// What the backslash that has just been read stands for, with what follows it.
  private static func readEscape(from rest: inout ArraySlice<UInt8>) -> [UInt8] {
    guard let letter = rest.popFirst() else { return [] }
    let digitCount: Int
    switch Unicode.Scalar(letter) {
    case "n": return [.lineFeed]
    case "r": return [.carriageReturn]
    case "t": return [.tab]
    case "\\", "'", "\"", "%": return [letter]
    case "x": digitCount = 2
    case "u": digitCount = 4
    case "U": digitCount = 8
    default: return [.backslash, letter]
    }
    guard var code = UInt32(rest.prefix(digitCount).text, radix: 16) else { return [.backslash, letter] }
    rest = rest.dropFirst(digitCount)
    if (0xD800..<0xDC00).contains(code), rest.starts(with: "\\u".utf8),
      let low = UInt32(rest.dropFirst(2).prefix(4).text, radix: 16), (0xDC00..<0xE000).contains(low)
    {
      code = 0x10000 + (code - 0xD800) << 10 + (low - 0xDC00)
      rest = rest.dropFirst(6)
    }
    return Array((Unicode.Scalar(code) ?? "\u{FFFD}").utf8)
  }

  /// Reads past white space, and past `mark` if that comes next.
  private mutating func skip(_ mark: Unicode.Scalar) -> Bool {
    rest = rest.drop(while: \.isBlank)
    guard rest.first == UInt8(ascii: mark) else { return false }
    rest.removeFirst()
    return true
  }
}
