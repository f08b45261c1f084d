/// A way to turn a word into its lemma that also fits other words: "studies" to "study" fits "flies".
///
/// An edit tree (Chrupała, 2008) keeps the longest stretch that word and lemma share, and treats what lies
/// to its left and right in the same way. Here the tree is laid out flat, as the steps that rewrite a word from
/// left to right. Only the root's stretch, the stem, may have any length.
package enum EditTree {
  /// A kind in the high byte, and a scalar below it where the kind needs one.
  package typealias Step = UInt32

  package enum Kind: UInt32 {
    case keepOne, keepStem, delete, insert

    package func step(_ scalar: Unicode.Scalar = "\0") -> Step { rawValue << 24 | scalar.value }
  }

  /// The tree that changes nothing.
  package static let identity = [Kind.keepStem.step()]

  /// Follows `steps` along a word, and tells whether they fit it.
  ///
  /// - Parameters:
  ///   - word: The word's `LemmaSpelling.lowercase`.
  ///   - keep: Is given each stretch of the word that the lemma keeps.
  ///   - insert: Is given each scalar that the lemma adds.
  @inline(__always)
  static func follow(
    _ steps: UnsafeBufferPointer<Step>, along word: [Unicode.Scalar], keep: (Range<Int>) -> Void = { _ in },
    insert: (Unicode.Scalar) -> Void = { _ in }
  ) -> Bool {
    let stemLength =
      word.count - steps.count { $0 >> 24 == Kind.keepOne.rawValue || $0 >> 24 == Kind.delete.rawValue }
    var position = 0
    for step in steps {
      guard let kind = Kind(rawValue: step >> 24), let scalar = Unicode.Scalar(step & 0xFF_FFFF) else {
        return false
      }
      let length = kind == .insert ? 0 : kind == .keepStem ? stemLength : 1
      guard kind == .insert || (length > 0 && position + length <= word.count) else { return false }
      switch kind {
      case .keepOne, .keepStem: keep(position..<position + length)
      case .insert: insert(scalar)
      case .delete:
        guard word[position] == scalar || (word[position] == "’" && scalar == "'") else { return false }
      }
      position += length
    }
    return position == word.count
  }
}

/// A lemmatizer's edit trees. The first is the identity.
package struct EditTrees: Sendable {
  private let steps: StoredArray<EditTree.Step>
  /// Where each tree starts in `steps`, and then where the last ends.
  private let starts: StoredArray<UInt32>

  package init(_ trees: [[EditTree.Step]]) {
    steps = StoredArray(trees.flatMap { $0 })
    starts = StoredArray(trees.reduce(into: [0]) { $0.append($0[$0.count - 1] + UInt32($1.count)) })
  }

  package var count: Int { starts.count - 1 }

  /// The tree with the highest score above `floor` among those that fit a word, other than `excluded`.
  package func best(
    for word: LemmaSpelling, scores: VectorView, above floor: Float, excluding excluded: Int? = nil
  ) -> Int? {
    var best: Int? = nil
    var highest: Float = floor
    for tree in 0..<count where scores[tree] > highest && tree != excluded {
      if fits(tree, word) {
        best = tree
        highest = scores[tree]
      }
    }
    return best
  }

  func fits(_ tree: Int, _ word: LemmaSpelling) -> Bool { EditTree.follow(self[tree], along: word.lowercase) }

  /// The trees that fit a word.
  package func all(fitting word: LemmaSpelling) -> [Int] { (0..<count).filter { fits($0, word) } }

  /// Whether a tree changes letters within a word, as that of "pienso" does.
  package func changesStem(_ tree: Int) -> Bool { self[tree].contains(EditTree.Kind.keepOne.step()) }

  /// The lemma that a tree makes of a word which it fits.
  package func lemma(of word: LemmaSpelling, tree: Int, casing: LemmaCasing) -> String {
    let source = casing == .asWritten ? word.written : word.lowercase
    var lemma = String.UnicodeScalarView()
    _ = EditTree.follow(self[tree], along: word.lowercase) {
      lemma += source[$0]
    } insert: {
      lemma.append($0)
    }
    switch casing {
    case .lowercase, .asWritten: return String(lemma)
    case .capitalized: return (lemma.first?.properties.titlecaseMapping ?? "") + String(lemma.dropFirst())
    case .uppercase: return String(lemma).uppercased()
    }
  }

  private subscript(tree: Int) -> UnsafeBufferPointer<EditTree.Step> {
    UnsafeBufferPointer(rebasing: steps.buffer[Int(starts[tree])..<Int(starts[tree + 1])])
  }
}

extension EditTrees: StoredComponent {
  package init(component: ModelComponent) throws {
    try component.expect(kind: "edit_trees")
    steps = try component.section("steps")
    starts = try component.section("starts")
    try component.require(starts.count > 1 && starts.isAscending(upTo: steps.count), "its trees overlap")
  }

  package var component: ModelComponent {
    ModelComponent(kind: "edit_trees", sections: ["steps": steps.bytes, "starts": starts.bytes])
  }
}
