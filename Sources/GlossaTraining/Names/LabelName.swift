import Glossa

/// A label, with what its name and its description say of the texts that have it.
public struct LabelName: Sendable, Hashable {
  /// The label as a model gives it, such as `card_arrival`.
  public var label: String
  /// What its texts are about, in their language.
  public var description: String?

  /// Creates a name.
  public init(_ label: String, description: String? = nil) {
    self.label = label
    self.description = description
  }

  /// What an encoder reads: the name as words, and the description. A name with no letters says nothing beside one.
  package var wording: String {
    let name = Self.words(in: label).joined(separator: " ")
    guard let description else { return name.isEmpty ? label : name }
    return name.contains(where: \.isLetter) ? "\(name): \(description)" : description
  }

  /// A vector for each name: the mean of its wording's as a phrase and as a question, since texts are both.
  package static func vectors(
    of names: [LabelName], by encoder: CachedEncoder, monitor: ProgressMonitor = ProgressMonitor()
  ) throws -> MatrixView {
    let both = try encoder.vectors(
      of: names.map(\.wording) + names.map { $0.wording + "?" }, monitor: monitor)
    for label in names.indices {
      both[label].add(both[names.count + label])
      both[label].scaleToUnitLength()
    }
    return both.rows(0..<names.count)
  }

  /// "card" and "arrival", from `card_arrival`, `card-arrival`, `CardArrival` or `CARD.ARRIVAL`.
  private static func words(in name: String) -> [String] {
    let characters = Array(name)
    var spaced = ""
    for (index, character) in characters.enumerated() {
      let previous = index > 0 ? characters[index - 1] : " "
      // The last capital of "ATMSupport" starts a word, but not that of "ATMs".
      let rest = characters[(index + 1)...].prefix(2).prefix(while: \.isLowercase)
      let followsAcronym = previous.isUppercase && !rest.isEmpty && String(rest) != "s"
      if character.isUppercase, previous.isLowercase || previous.isNumber || followsAcronym {
        spaced.append(" ")
      }
      spaced.append(character)
    }
    return spaced.lowercased().split { $0.isWhitespace || "_-./:|".contains($0) }.map(String.init)
  }
}
