/// The letter that a corpus writes for each position in a span, and what parts it from the label.
struct SpanPrefixes: Hashable, Codable, Sendable {
  var first = "B"
  var middle = "I"
  var last = "I"
  var only = "B"
  var separator = "-"

  init(usualFor kind: TagScheme.Kind) {
    if kind == .bilou {
      last = "L"
      only = "U"
    }
  }

  /// The prefixes of a corpus in which `tags` occur.
  init(of kind: TagScheme.Kind, seenIn tags: [PrefixedTag]) {
    let letters = Set(tags.map(\.letter))
    func seen(_ choices: String...) -> String? { choices.first(where: letters.contains) }
    if tags.count(where: { $0.separator == "_" }) * 2 > tags.count { separator = "_" }
    middle = seen("I", "M") ?? "I"
    last = middle
    guard kind == .bilou else { return }
    first = seen("B") ?? middle
    last = seen("L", "E") ?? middle
    only = seen("U", "S", "B") ?? last
  }

  func tag(at position: SpanPosition, label: String) -> String {
    let letter =
      switch position {
      case .first: first
      case .middle: middle
      case .last: last
      case .only: only
      }
    return label.isEmpty ? letter : letter + separator + label
  }
}

/// A tag such as `B-PER`, `I_city` or a lone `B`, taken apart.
struct PrefixedTag {
  let letter: String
  let position: SpanPosition
  let separator: Unicode.Scalar?
  let label: String

  init?(_ tag: String) {
    var rest = tag.unicodeScalars[...]
    guard let letter = rest.popFirst() else { return nil }
    switch letter {
    case "B": position = .first
    case "I", "M": position = .middle
    case "L", "E": position = .last
    case "U", "S": position = .only
    default: return nil
    }
    separator = rest.popFirst()
    guard separator == nil || ((separator == "-" || separator == "_") && !rest.isEmpty) else { return nil }
    self.letter = String(letter)
    label = String(rest)
  }
}
