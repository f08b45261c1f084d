/// A word's scalars in NFC, as written and in lower case, one for one.
package struct LemmaSpelling: Sendable {
  let written: [Unicode.Scalar]
  package let lowercase: [Unicode.Scalar]

  package init(_ word: String) {
    let isASCII = word.utf8.allSatisfy { $0 < 0x80 }
    written = isASCII ? word.utf8.map(Unicode.Scalar.init) : Normalization.composed(word.unicodeScalars)
    lowercase = written.map { scalar in
      guard scalar.isASCII else { return Normalization.lowercased([scalar]).first ?? scalar }
      return ("A"..."Z").contains(scalar) ? Unicode.Scalar(UInt8(scalar.value) | 0x20) : scalar
    }
  }
}

/// How a lemma's letters are cased. It is chosen apart from the edit tree, so that trees need not be repeated.
///
/// A lemmatizer's answers are these, and then its trees.
package enum LemmaCasing: Int, CaseIterable, Sendable {
  case lowercase, asWritten, capitalized, uppercase

  package static let count = allCases.count

  /// The casing with the highest score, the earliest if they tie.
  package static func best(among casings: [LemmaCasing] = allCases, scores: VectorView)
    -> LemmaCasing?
  {
    casings.min { scores[$0.rawValue] > scores[$1.rawValue] }
  }
}
