/// A JSON value that keeps its keys in order and its numbers as they were written.
package enum JSONValue: Sendable, Equatable {
  case null
  case boolean(Bool)
  case number(String)
  case string(String)
  case array([JSONValue])
  case object([Member])

  package struct Member: Sendable, Equatable {
    package var key: String
    package var value: JSONValue

    package init(_ key: String, _ value: JSONValue) {
      self.key = key
      self.value = value
    }
  }

  package init(_ value: Bool) { self = .boolean(value) }
  package init(_ value: String?) { self = value.map(JSONValue.string) ?? .null }
  package init(_ values: [String]) { self = .array(values.map(JSONValue.string)) }
  package init(_ value: Int?) { self = value.map { .number(String($0)) } ?? .null }
  /// The shortest digits that give `value` back; null if it is not finite.
  package init(_ value: Double?) { self = value.flatMap { $0.isFinite ? .number("\($0)") : nil } ?? .null }
  package init(_ value: Float) { self = value.isFinite ? .number(value.description) : .null }

  /// Parses one whole document.
  package init(parsing bytes: some ContiguousBytes, file: String? = nil) throws {
    self = try bytes.withUnsafeBytes { bytes in
      var scanner = JSONScanner(bytes.assumingMemoryBound(to: UInt8.self), file: file)
      let value = try scanner.readValue()
      try scanner.expectEnd()
      return value
    }
  }

  package init(parsing text: String) throws { try self.init(parsing: Array(text.utf8)) }

  /// The JSON of a `Codable` value, with its keys in snake case and sorted.
  package init(encoding value: some Encodable) throws {
    let encoder = JSONEncoder()
    encoder.outputFormatting = .sortedKeys
    encoder.keyEncodingStrategy = .convertToSnakeCase
    try self.init(parsing: encoder.encode(value))
  }

  /// The inverse of `init(encoding:)`.
  package func decoded<Value: Decodable>(as type: Value.Type = Value.self) throws -> Value {
    let decoder = JSONDecoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    return try decoder.decode(type, from: Data(bytes()))
  }

  package var boolean: Bool? { if case .boolean(let value) = self { value } else { nil } }
  package var string: String? { if case .string(let value) = self { value } else { nil } }
  package var double: Double? { if case .number(let digits) = self { Double(digits) } else { nil } }
  package var array: [JSONValue]? { if case .array(let values) = self { values } else { nil } }
  package var members: [Member]? { if case .object(let members) = self { members } else { nil } }

  package var integer: Int? {
    guard case .number(let digits) = self else { return nil }
    return Int(digits) ?? Double(digits).flatMap { Int(exactly: $0) }
  }

  /// An object's member. Setting a new key appends it, and setting nil removes it.
  package subscript(key: String) -> JSONValue? {
    // No spelling of a key is over three times as long, and comparing a far longer one can take quadratic time.
    get { members?.first { $0.key.utf8.count <= 3 * key.utf8.count && $0.key == key }?.value }
    set {
      var members = members ?? []
      let index = members.firstIndex { $0.key == key }
      members.replaceSubrange(
        index.map { $0..<$0 + 1 } ?? members.count..<members.count,
        with: newValue.map { [Member(key, $0)] } ?? [])
      self = .object(members)
    }
  }
}

extension JSONValue: ExpressibleByDictionaryLiteral, ExpressibleByArrayLiteral, ExpressibleByStringLiteral {
  package init(dictionaryLiteral members: (String, JSONValue)...) { self = .object(members.map(Member.init)) }
  package init(arrayLiteral values: JSONValue...) { self = .array(values) }
  package init(stringLiteral value: String) { self = .string(value) }
}
