import Glossa

extension JSONValue {
  /// What is said in a list of turns such as `[{"speaker": "A", "text": "Hi"}]`, with a turn a line.
  ///
  /// A turn that says nothing, such as a call of a tool, adds no line.
  var conversationText: String? {
    guard let turns = array, turns.allSatisfy({ $0.members != nil }) else { return nil }
    let texts = turns.compactMap(\.turnText)
    return texts.isEmpty ? nil : texts.joined(separator: "\n")
  }

  private var turnText: String? {
    for key in ["text", "content", "utterance", "message", "body", "sentence", "value"] {
      if let text = members?.first(where: { $0.key.lowercased() == key })?.value.string { return text }
    }
    return nil
  }
}

extension ColumnProfile {
  /// The mean length in bytes of the column's conversations, or 0 if it holds none.
  var conversationLength: Double {
    let roles: [ColumnRole] = [.spans, .tokens, .tags, .label]
    guard shape == .objects, !roles.contains(where: { $0.isNamed(name) }) else { return 0 }
    let filled = values.compactMap { $0 }.filter { $0.array?.isEmpty != true }
    let lengths = filled.compactMap { $0.conversationText?.utf8.count }
    return 2 * lengths.count > filled.count ? Double(lengths.reduce(0, +)) / Double(lengths.count) : 0
  }
}
