/// What a BPE or Unigram tokenizer does to a text before it cuts it.
package struct SubwordNormalizer: Sendable {
  package enum Step: Codable, Sendable {
    /// SentencePiece's rules, which are close to NFKC.
    case mapCharacters
    case lowercase, compose, decompose, stripLeft, stripRight
    /// Replaces each run of two or more spaces.
    case replaceSpaces(with: String)
  }

  let steps: [Step]
  let map: CharacterMap?

  /// Fails if a step needs `characterMap`, and that is not one.
  package init?(steps: [Step], characterMap: StoredArray<UInt8>? = nil) {
    self.steps = steps
    map = characterMap.flatMap(CharacterMap.init)
    for case .mapCharacters in steps where map == nil { return nil }
  }

  func normalized(_ text: UnsafeBufferPointer<UInt8>) -> [UInt8] {
    if steps.isEmpty { return Array(text) }
    return Array(steps.reduce(String(decoding: text, as: UTF8.self)) { applying($1, to: $0) }.utf8)
  }

  private func applying(_ step: Step, to text: String) -> String {
    let scalars = text.unicodeScalars
    func isWhitespace(_ scalar: Unicode.Scalar) -> Bool { ScalarTraits(scalar).isWhitespace }
    let result: [Unicode.Scalar]
    switch step {
    case .mapCharacters: return map?.applied(to: text) ?? text
    case .lowercase: result = Normalization.lowercased(scalars)
    case .compose: result = Normalization.composed(scalars)
    case .decompose: result = Normalization.decomposed(scalars)
    case .stripLeft: result = Array(scalars.drop(while: isWhitespace))
    case .stripRight: result = scalars.lastIndex { !isWhitespace($0) }.map { Array(scalars[...$0]) } ?? []
    case .replaceSpaces(let replacement): result = Self.replacingSpaces(in: scalars, with: replacement)
    }
    return String(String.UnicodeScalarView(result))
  }

  private static func replacingSpaces(in scalars: String.UnicodeScalarView, with replacement: String)
    -> [Unicode.Scalar]
  {
    var result: [Unicode.Scalar] = []
    var spaceCount = 0
    for scalar in scalars {
      spaceCount = scalar == " " ? spaceCount + 1 : 0
      if spaceCount == 2 {
        result.replaceSubrange(result.count - 1..<result.count, with: replacement.unicodeScalars)
      }
      if spaceCount < 2 { result.append(scalar) }
    }
    return result
  }
}
