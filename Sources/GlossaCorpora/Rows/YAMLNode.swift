import Glossa

/// A value of a YAML document, with the line that it starts on.
package struct YAMLNode: Sendable {
  /// Parses the documents of a file, given its bytes in UTF-8 and its name.
  package typealias Parser = @Sendable (_ bytes: [UInt8], _ file: String) throws -> [YAMLNode]

  package enum Content: Sendable {
    /// A scalar. Only a plain one, with no quotes, can be a number or null.
    case scalar(String, isPlain: Bool)
    case sequence([YAMLNode])
    case mapping([(key: String, value: YAMLNode)])
  }

  package let content: Content
  /// The line, counted from 1. That of a block of text is its first line, after the `|`.
  package let line: Int

  package init(_ content: Content, line: Int) {
    self.content = content
    self.line = line
  }

  /// A scalar's text as it was typed, so that `no` and `1.0` stay what they are.
  package var text: String? { if case .scalar(let text, _) = content { text } else { nil } }

  package var elements: [YAMLNode] { if case .sequence(let elements) = content { elements } else { [] } }

  package var members: [(key: String, value: YAMLNode)] {
    if case .mapping(let members) = content { members } else { [] }
  }

  subscript(key: String) -> YAMLNode? { members.first { $0.key == key }?.value }

  /// The same value as JSON. Plain scalars are read as YAML 1.2 reads them, in which `no` is a word.
  package var json: JSONValue {
    switch content {
    case .sequence(let elements): return .array(elements.map(\.json))
    case .mapping(let members): return .object(members.map { .init($0.key, $0.value.json) })
    case .scalar(let text, let isPlain):
      guard isPlain else { return .string(text) }
      if ["", "~", "null"].contains(text) { return .null }
      if let value = Bool(text) { return .boolean(value) }
      return text.isNumeral ? (try? JSONValue(parsing: text)) ?? .string(text) : .string(text)
    }
  }
}
