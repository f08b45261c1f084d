import Glossa

/// Reads the labels out of the lists and objects that tools store them in.
enum LabelCell {
  /// What stands between the levels of a nested choice, such as `Billing > Refund`.
  private static let levelSeparator = " > "
  private static let listKeys = ["choices", "taxonomy", "labels"]
  private static let nameKeys = ["label", "class", "category", "intent", "name", "displayName"]

  /// The value that a cell's text spells out, if it is a list or an object, and otherwise the cell itself.
  static func unpacked(_ cell: JSONValue) -> JSONValue {
    guard let text = cell.string, let first = cell.opening else { return cell }
    // `(1)` and `{}` are more likely names than a tuple and a set.
    let isQuoted =
      (first == UInt8(ascii: "(") || first == UInt8(ascii: "{") || text.begins(with: "c("))
      && text.utf8.contains { $0 == .singleQuote || $0 == .doubleQuote }
    guard first == UInt8(ascii: "[") || isQuoted else { return cell }
    return ListLiteral.value(of: text) ?? cell
  }

  /// The labels in `value`, or `nil` if it is nothing that holds labels.
  static func labels(in value: JSONValue) -> [String]? {
    if let label = value.scalarText { return label.isBlank ? [] : [label] }
    if let elements = value.array {
      let lists = elements.compactMap { $0.array == nil ? labels(in: $0) : nil }
      return lists.count == elements.count ? Array(lists.joined()) : nil
    }
    guard let members = value.members else { return [] }
    if let list = listKeys.lazy.compactMap({ value[$0]?.array }).first {
      let paths = list.compactMap { $0.scalarText ?? $0.scalarList?.joined(separator: levelSeparator) }
      return paths.count == list.count ? paths : nil
    }
    if let name = nameKeys.lazy.compactMap({ value[$0] }).first, name.string != nil || isRecord(members) {
      return labels(in: name)
    }
    // spaCy's `cats` scores every label.
    guard members.allSatisfy({ $0.value.double != nil || $0.value.boolean != nil }) else { return nil }
    return members.filter { $0.value.boolean ?? ($0.value.double ?? 0 >= 0.5) }.map(\.key)
  }

  /// Whether `value` is an object, or a list of objects, that says of itself that it holds labels.
  static func isAnnotation(_ value: JSONValue) -> Bool {
    guard let members = (value.array?.first ?? value).members else { return false }
    let keys = members.map(\.key)
    return !marksPlace(.object(members)) && keys.contains { $0 == "label" || listKeys.contains($0) }
      && labels(in: value) != nil
  }

  /// Whether `value` is an object, or a list of objects, with a key that names a label.
  static func namesLabels(_ value: JSONValue) -> Bool {
    let object = value.array?.first ?? value
    return !marksPlace(object) && nameKeys.contains { object[$0]?.string != nil }
  }

  private static func marksPlace(_ object: JSONValue) -> Bool {
    (object.members ?? []).contains {
      !Set($0.key.nameParts).isDisjoint(with: ["start", "begin", "offset", "points"])
    }
  }

  /// Whether the members describe one annotation, as doccano's `{"label": 4, "user": 1}` does.
  private static func isRecord(_ members: [JSONValue.Member]) -> Bool {
    members.contains { $0.key == "label" || $0.key == "id" }
  }
}
