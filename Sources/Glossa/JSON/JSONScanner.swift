/// Reads JSON (RFC 8259) a value at a time, from UTF-8 bytes, and knows which line it is on.
///
/// It borrows `bytes`, which must outlive it. A half of a surrogate pair, or a byte that is not UTF-8,
/// reads as U+FFFD.
package struct JSONScanner {
  package enum Kind: Sendable { case object, array, string, number, boolean, null }

  package static let maximumDepth = 128

  package let bytes: UnsafeBufferPointer<UInt8>
  package let file: String?
  package var position = 0
  /// The line of `position`. After `peek()`, the line on which the next value starts.
  package var line: Int
  private var depth = 0

  package init(_ bytes: UnsafeBufferPointer<UInt8>, file: String? = nil, firstLine: Int = 1) {
    self.bytes = bytes
    self.file = file
    line = firstLine
  }

  /// Skips white space, and tells whether that was all that was left.
  package mutating func isAtEnd() -> Bool { nextByte() == nil }

  package mutating func expectEnd() throws {
    if !isAtEnd() { throw unexpected("the end") }
  }

  /// The kind of the value that comes next.
  package mutating func peek() throws -> Kind {
    switch nextByte().map(Unicode.Scalar.init) {
    case "{": .object
    case "[": .array
    case "\"": .string
    case "t", "f": .boolean
    case "n": .null
    case "-", ("0"..."9")?: .number
    default: throw unexpected("a value")
    }
  }

  /// Reads an object. `member` gets each key, and must read or skip that key's value.
  package mutating func readObject(_ member: (inout JSONScanner, String) throws -> Void) throws {
    try readItems(between: ("{", "}")) { scanner in
      guard scanner.nextByte() == UInt8(ascii: "\"") else {
        throw scanner.unexpected("a key in double quotes")
      }
      let key = try scanner.readString()
      guard scanner.skip(":") else { throw scanner.unexpected("a colon") }
      try member(&scanner, key)
    }
  }

  /// Reads an array. `element` must read or skip one value each time.
  package mutating func readArray(_ element: (inout JSONScanner) throws -> Void) throws {
    try readItems(between: ("[", "]"), element)
  }

  package mutating func readValue() throws -> JSONValue {
    switch try peek() {
    case .object:
      var members: [JSONValue.Member] = []
      // Most objects are rows of a few keys, which then take one allocation.
      members.reserveCapacity(4)
      try readObject { members.append(JSONValue.Member($1, try $0.readValue())) }
      return .object(members)
    case .array:
      var values: [JSONValue] = []
      try readArray { values.append(try $0.readValue()) }
      return .array(values)
    case .string: return .string(try readString())
    case .number: return .number(try readNumber())
    case .boolean, .null:
      if skip(word: "true") { return .boolean(true) }
      if skip(word: "false") { return .boolean(false) }
      if skip(word: "null") { return .null }
      throw unexpected("a value")
    }
  }

  /// Checks the next value's syntax, and keeps nothing of it.
  package mutating func skipValue() throws {
    switch try peek() {
    case .object: try readObject { scanner, _ in try scanner.skipValue() }
    case .array: try readArray { try $0.skipValue() }
    default: _ = try readValue()
    }
  }

  /// Steps over white space and then over `mark`, if that is next.
  package mutating func skip(_ mark: Unicode.Scalar) -> Bool {
    guard nextByte() == UInt8(ascii: mark) else { return false }
    position += 1
    return true
  }

  /// An error about what is at `position`.
  package func unexpected(_ expected: String) -> GlossaError {
    guard position < bytes.count else {
      return broken(
        "expected \(expected), but the text ends", remedy: "Check that the file was not cut short.")
    }
    let found = String(decoding: bytes[position...].prefix(80).prefix { $0 != 0x0A }, as: UTF8.self)
    return broken("expected \(expected) at \(found.quoted(limit: 20))")
  }

  func broken(_ problem: String, remedy: String = "Correct the JSON there.") -> GlossaError {
    GlossaError("broken JSON: \(problem)", remedy: remedy, file: file, line: line)
  }

  private mutating func nextByte() -> UInt8? {
    while position < bytes.count {
      let byte = bytes[position]
      if byte > 0x20 { return byte }
      if byte == 0x0A || (byte == 0x0D && (position + 1 == bytes.count || bytes[position + 1] != 0x0A)) {
        line += 1
      } else if byte != 0x20 && byte != 0x09 && byte != 0x0D {
        return byte
      }
      position += 1
    }
    return nil
  }

  private mutating func readItems(
    between brackets: (open: Unicode.Scalar, close: Unicode.Scalar),
    _ item: (inout JSONScanner) throws -> Void
  ) throws {
    guard skip(brackets.open) else { throw unexpected("\(brackets.open)") }
    guard depth < Self.maximumDepth else {
      throw broken("it nests deeper than \(Self.maximumDepth) levels", remedy: "Flatten the data.")
    }
    depth += 1
    defer { depth -= 1 }
    if skip(brackets.close) { return }
    repeat { try item(&self) } while skip(",")
    guard skip(brackets.close) else { throw unexpected("a comma or \(brackets.close)") }
  }

  private mutating func skip(word: String) -> Bool {
    guard bytes[position...].starts(with: word.utf8) else { return false }
    position += word.utf8.count
    return true
  }

  private mutating func readNumber() throws -> String {
    let start = position
    func skipOne(of marks: ClosedRange<UInt8>) -> Bool {
      guard position < bytes.count, marks.contains(bytes[position]) else { return false }
      position += 1
      return true
    }
    func skipOne(_ mark: Unicode.Scalar) -> Bool { skipOne(of: UInt8(ascii: mark)...UInt8(ascii: mark)) }
    func skipDigits() throws {
      guard skipOne(of: 0x30...0x39) else { throw unexpected("a digit") }
      while skipOne(of: 0x30...0x39) {}
    }
    _ = skipOne("-")
    if !skipOne("0") { try skipDigits() }
    if skipOne(".") { try skipDigits() }
    if skipOne("e") || skipOne("E") {
      _ = skipOne("+") || skipOne("-")
      try skipDigits()
    }
    return String(decoding: UnsafeBufferPointer(rebasing: bytes[start..<position]), as: UTF8.self)
  }
}
