/// Phrases in byte order, among which the longest at a place in a text is found one token at a time.
package struct PhraseTable: Sendable {
  private let phrases: StringTable

  /// Numbers distinct phrases in the order of `sorted(_:)`.
  package init(sorted phrases: [[UInt8]]) {
    var builder = StringTable.Builder()
    for phrase in phrases { phrase.withUnsafeBufferPointer { _ = builder.insert($0) } }
    self.phrases = builder.table()
  }

  package static func sorted(_ phrases: some Sequence<[UInt8]>) -> [[UInt8]] {
    phrases.sorted { $0.lexicographicallyPrecedes($1) }
  }

  package var count: Int { phrases.count }

  /// The number of the phrase that is exactly `text`.
  package func id(of text: [UInt8]) -> Int? { text.withUnsafeBufferPointer(phrases.id(of:)).map(Int.init) }

  /// Finds the phrases that start at some place.
  ///
  /// - Parameters:
  ///   - text: Scratch memory.
  ///   - extend: Appends the next token to `text`, given how many it has; or returns false if there is none.
  ///   - found: Is given each phrase's number and how many tokens it covers, shortest first.
  package func forEachMatch(
    in text: inout [UInt8], extend: (_ tokenCount: Int, inout [UInt8]) -> Bool,
    found: (_ id: Int, _ tokenCount: Int) -> Void
  ) {
    text.removeAll(keepingCapacity: true)
    var first = 0
    var tokenCount = 0
    while extend(tokenCount, &text) {
      tokenCount += 1
      first = (first..<count).partitionPoint { !phrases.bytes(at: $0).lexicographicallyPrecedes(text) }
      guard first < count, phrases.bytes(at: first).starts(with: text) else { return }
      if phrases.bytes(at: first).count == text.count { found(first, tokenCount) }
    }
  }
}

extension PhraseTable: StoredComponent {
  package init(component: ModelComponent) throws { phrases = try StringTable(component: component) }

  package var component: ModelComponent { phrases.component }
}
