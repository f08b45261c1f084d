/// Words whose edit tree is looked up rather than predicted, such as "swam".
///
/// A tree that few words share is seen too seldom to outweigh what a word's ending and context suggest.
package struct IrregularWords: Sendable {
  /// In lower case.
  private let words: StringTable
  private let trees: StoredArray<UInt16>

  /// The words must differ from each other.
  package init(_ entries: [(word: LemmaSpelling, tree: Int)]) {
    words = StringTable(entries.map { Self.key(of: $0.word) })
    trees = StoredArray(entries.map { UInt16($0.tree) })
  }

  func tree(of word: LemmaSpelling) -> Int? { words.id(of: Self.key(of: word)).map { Int(trees[Int($0)]) } }

  func fit(_ all: EditTrees) -> Bool { trees.buffer.allSatisfy { $0 < all.count } }

  private static func key(of word: LemmaSpelling) -> String {
    String(String.UnicodeScalarView(word.lowercase))
  }
}

extension IrregularWords: StoredComponent {
  package init(component: ModelComponent) throws {
    try component.expect(kind: "irregular_words")
    words = try component.child("words")
    trees = try component.section("trees", count: words.count)
  }

  package var component: ModelComponent {
    ModelComponent(
      kind: "irregular_words", sections: ["trees": trees.bytes], children: ["words": words.component])
  }
}
