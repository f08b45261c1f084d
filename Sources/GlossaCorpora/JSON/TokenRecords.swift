import Glossa

extension [JSONValue.Member] {
  /// Turns a list of tokens that carry their own tags into a list of tokens and a list for each sort of tag.
  ///
  /// The tokens are objects such as `{"word": "Mira", "tag": "B-PER"}`, or pairs such as `["Mira", "B-PER"]`.
  mutating func unzipTokens() {
    for index in indices {
      guard case .array(let items) = self[index].value, let first = items.first, first.scalarText == nil,
        ColumnRole.tokens.isNamed(self[index].key) || ["sentence", "sentences"].contains(self[index].key)
      else { continue }
      if self[index].key == "sentences" { return joinSentences(at: index) }
      guard let lists = JSONValue.unzipping(items),
        !contains(where: { ColumnRole.tags.isNamed($0.key) && $0.value.array != nil })
      else { continue }
      return replaceSubrange(index...index, with: lists)
    }
  }

  /// SciERC and its kin list a document's tokens and spans by sentence, but count offsets through the whole.
  private mutating func joinSentences(at index: Int) {
    guard self[index].value.array?.first?.array?.first?.string != nil,
      let spans = firstIndex(where: { $0.key == "ner" }),
      case let items = (self[spans].value.array ?? []).flatMap({ $0.array ?? [] }),
      items.allSatisfy({ $0.array != nil })
    else { return }
    self[index] = .init("tokens", .array((self[index].value.array ?? []).flatMap { $0.array ?? [] }))
    self[spans].value = .array(items)
  }
}

extension JSONValue {
  /// The lists of tokens and of tags in `items`, if each is a token with its tags and has no offsets.
  static func unzipping(_ items: [JSONValue]) -> [Member]? {
    if items.allSatisfy({ $0.array?.count == 2 && $0.array?.first?.string != nil }) {
      let pairs = items.compactMap(\.array)
      return [.init("tokens", .array(pairs.map { $0[0] })), .init("tags", .array(pairs.map { $0[1] }))]
    }
    guard let first = items.first, first["start"] == nil,
      let keys = first.members?.filter({ $0.value.string != nil }).map(\.key),
      let word = keys.first(where: { ColumnRole.tokens.isNamed($0) || $0 == "text" }),
      keys.contains(where: ColumnRole.tags.isNamed)
    else { return nil }
    return keys.filter { $0 == word || ColumnRole.tags.isNamed($0) || ColumnRole.lemmas.isNamed($0) }.map {
      key in
      .init(key == word ? "tokens" : key, .array(items.map { $0[key] ?? "" }))
    }
  }
}
