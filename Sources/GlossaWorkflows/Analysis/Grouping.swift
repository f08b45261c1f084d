/// What texts are counted and averaged by.
public struct Grouping: Hashable, Sendable {
  enum Key: Hashable {
    case column(String)
    case language
    case entity(label: String)
  }

  let key: Key

  /// The value in a column.
  public static func column(_ name: String) -> Grouping { Grouping(key: .column(name)) }

  /// The text's language.
  public static let language = Grouping(key: .language)

  /// Each name in the text that has a label, such as `PER`.
  public static func entity(label: String) -> Grouping { Grouping(key: .entity(label: label)) }

  /// The heading of the groups' names.
  public var title: String {
    switch key {
    case .column(let name), .entity(let name): name
    case .language: "language"
    }
  }

  /// What must be found to tell a text's groups.
  var parts: Analyzer.Parts { if case .entity = key { .entities } else { [] } }
}
