/// Words as an app can cut them with Foundation alone: runs of `CharacterSet.alphanumerics`, in lower case
/// and in NFC. The Core ML guide's Swift counts the same words.
enum PlainWords {
  /// The runs of letters, marks and digits.
  static func ranges(in text: UnsafeBufferPointer<UInt8>) -> [Range<Int>] {
    var ranges: [Range<Int>] = []
    var start = 0
    var position = 0
    while position < text.count {
      let (scalar, end) = text.scalar(at: position)
      let traits = ScalarTraits(scalar)
      if !(traits.isLetter || traits.isMark || traits.isNumber) {
        if start < position { ranges.append(start..<position) }
        start = end
      }
      position = end
    }
    return start < position ? ranges + [start..<position] : ranges
  }

  /// Calls `body` with a word in NFC. Its ASCII letters must be in the wanted case already.
  static func withNormalized(
    _ word: UnsafeBufferPointer<UInt8>, lowercased: Bool, _ body: (UnsafeBufferPointer<UInt8>) -> Void
  ) {
    if word.allSatisfy(UTF8.isASCII) { return body(word) }
    let scalars = Array(String(decoding: word, as: UTF8.self).unicodeScalars)
    Normalization.composed(lowercased ? Normalization.lowercased(scalars) : scalars).flatMap(\.utf8)
      .withUnsafeBufferPointer(body)
  }
}
