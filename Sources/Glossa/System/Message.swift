/// Words for people that can name settings, which each front end spells in its own way.
///
/// ```swift
/// let remedy: Message = "Pass \(setting: "labelColumn", column.name)."
/// ```
///
/// A Swift program reads that as "Pass `labelColumn: stars`.", and the command line shows its flag there.
/// Whatever else is interpolated is plain text, so a user's words are never taken for a setting.
package struct Message: Hashable, Sendable {
  /// Spells a setting, given its name in the library and the value to give it, if there is one.
  package typealias Spelling = @Sendable (_ setting: String, _ value: String?) -> String

  private enum Part: Hashable {
    case text(String)
    case setting(name: String, value: String?)
  }

  private var parts: [Part] = []

  /// A message that names no setting.
  package init(text: String) { append(.text(text)) }

  /// Settings as Swift names them.
  package static let librarySpelling: Spelling = { name, value in
    "`" + name + (value.map { ": " + $0 } ?? "") + "`"
  }

  /// The settings that it names, each once.
  package var settings: [String] {
    var names: [String] = []
    for case .setting(let name, _) in parts where !names.contains(name) { names.append(name) }
    return names
  }

  package var isEmpty: Bool { parts.isEmpty }

  package func spelled(by spelling: Spelling) -> String {
    parts.map { part in
      switch part {
      case .text(let text): text
      case .setting(let name, let value): spelling(name, value)
      }
    }.joined()
  }

  package static func + (start: Message, end: Message) -> Message {
    var message = start
    for part in end.parts { message.append(part) }
    return message
  }

  /// Joins neighbouring texts, so that messages which read the same are equal.
  private mutating func append(_ part: Part) {
    guard case .text(let text) = part else { return parts.append(part) }
    if case .text(let start) = parts.last {
      parts[parts.count - 1] = .text(start + text)
    } else if !text.isEmpty {
      parts.append(part)
    }
  }
}

extension Message: CustomStringConvertible {
  package var description: String { spelled(by: Self.librarySpelling) }
}

extension Message: ExpressibleByStringInterpolation {
  package struct StringInterpolation: StringInterpolationProtocol {
    fileprivate var message = Message(text: "")

    package init(literalCapacity: Int, interpolationCount: Int) {}

    package mutating func appendLiteral(_ literal: String) { message.append(.text(literal)) }

    package mutating func appendInterpolation(_ value: some CustomStringConvertible) {
      message.append(.text(value.description))
    }

    package mutating func appendInterpolation(_ other: Message) { message = message + other }

    /// - Parameters:
    ///   - name: The property that holds the setting, such as `labelColumn`, or the type that does a job.
    ///   - value: The value to give it, unquoted.
    package mutating func appendInterpolation(setting name: String, _ value: String? = nil) {
      message.append(.setting(name: name, value: value))
    }
  }

  package init(stringLiteral text: String) { self.init(text: text) }

  package init(stringInterpolation: StringInterpolation) { self = stringInterpolation.message }
}
