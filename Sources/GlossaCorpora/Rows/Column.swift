import Glossa

/// A column of a table, or a key of JSON objects.
struct Column: Hashable {
  /// The name as the data spells it. A nested key is a path with dots; an unnamed column is its position.
  let name: String

  /// The column's value among one row's fields.
  func value(in fields: [JSONValue.Member]) -> JSONValue? {
    for index in fields.indices where fields[index].key == name { return fields[index].value }
    for field in fields {
      if let members = field.value.members, name.hasPrefix(field.key + ".") {
        return Column(name: String(name.dropFirst(field.key.count + 1))).value(in: members)
      }
    }
    return fields.first { matches($0.key) }?.value
  }

  /// Whether `other` is this name, but for letter case and outer spaces.
  func matches(_ other: String) -> Bool {
    other.utf8.count <= Limits.nameSize && other.trimmed.lowercased() == name.trimmed.lowercased()
  }

  /// Whether the column is known only by its position.
  var isUnnamed: Bool { name.utf8.allSatisfy(\.isDigit) }

  /// The column in a message: `"body"`, or `column 2`.
  var title: String { isUnnamed ? "column \(name)" : name.quoted() }
}

extension JSONValue {
  /// This value as a spreadsheet's cell would show it.
  package var cellText: String { scalarText ?? (self == .null ? "" : text()) }

  /// The text of a string, a number or a boolean.
  var scalarText: String? {
    switch self {
    case .string(let text), .number(let text): text
    case .boolean(let value): value ? "true" : "false"
    default: nil
    }
  }

  /// Whether this is null or a string of white space.
  var isMissing: Bool { self == .null || string?.isBlank == true }

  /// The elements of a list, which a table's cell holds as the text of a JSON or Python list.
  var list: [JSONValue]? {
    guard case .string(let text) = self else { return array }
    return opening == UInt8(ascii: "[") ? ListLiteral.parse(text.trimmed) : nil
  }

  /// The first byte of a string that is no white space, which tells whether a cell may spell out a literal.
  var opening: UInt8? { string?.utf8.first { !$0.isBlank } }

  /// The texts of a list of scalars.
  var scalarList: [String]? {
    guard let list else { return nil }
    let texts = list.compactMap(\.scalarText)
    return texts.count == list.count ? texts : nil
  }

  /// A sentence's tokens or tags: a list, or words between spaces.
  var tokenList: [String]? {
    if let list = scalarList { return list }
    // NumPy leaves out the middle of a long list. What remains, like any broken list, is no sentence.
    return scalarText.flatMap { $0.trimmed.begins(with: "['") ? nil : $0.words }
  }
}
