import GlossaAnalyzers

/// What `--group-by` names.
enum Grouping: ArgumentValue {
  case column(String)
  case language
  case entity(label: String)

  init?(argument: String) {
    let mark = "@entity:"
    if argument == "@language" {
      self = .language
    } else if argument.hasPrefix(mark), argument != mark {
      self = .entity(label: String(argument.dropFirst(mark.count)))
    } else if argument.isEmpty || argument.hasPrefix("@entit") {
      return nil
    } else {
      self = .column(argument)
    }
  }

  static var expectation: String { "a column's name, @language, or @entity: and a label such as PER" }

  /// The heading of the groups' names.
  var title: String {
    switch self {
    case .column(let name), .entity(let name): name
    case .language: "language"
    }
  }

  /// What must be found to tell a text's groups.
  var parts: Analyzer.Parts { if case .entity = self { .entities } else { [] } }
}
