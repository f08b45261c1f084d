/// The spans that a tagger's training data had, by which evaluation tells remembered names from new ones.
///
/// Only a 32-bit hash of each span's case-folded words is kept, and no prediction depends on them.
package struct KnownSpans: Sendable {
  /// In rising order.
  private let hashes: StoredArray<UInt32>

  package init(_ spans: [ArraySlice<String>]) {
    hashes = StoredArray(Set(spans.map(Self.hash)).sorted())
  }

  package func contains(_ words: ArraySlice<String>) -> Bool {
    let hash = Self.hash(of: words)
    let position = hashes.indices.partitionPoint { hashes[$0] >= hash }
    return position < hashes.count && hashes[position] == hash
  }

  private static func hash(of words: ArraySlice<String>) -> UInt32 {
    var hasher = ContentHasher()
    for word in words { hasher.combine(Normalization.word(word, foldingCase: true)) }
    return UInt32(truncatingIfNeeded: hasher.value)
  }
}

extension KnownSpans: StoredComponent {
  package init(component: ModelComponent) throws {
    try component.expect(kind: "known_spans")
    hashes = try component.section("hashes")
  }

  package var component: ModelComponent {
    ModelComponent(kind: "known_spans", sections: ["hashes": hashes.bytes])
  }
}
