/// GPT-2's way to cut a text into words, each with the space before it:
///
///     's|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+
enum ByteLevelPreTokenizer {
  typealias Bytes = UnsafeBufferPointer<UInt8>

  private enum Class {
    case letter, number, whitespace, other

    init(_ scalar: Unicode.Scalar) {
      let traits = ScalarTraits(scalar)
      self =
        traits.isLetter ? .letter : traits.isNumber ? .number : traits.isWhitespace ? .whitespace : .other
    }
  }

  private static let contractions = ["'s", "'t", "'re", "'ve", "'m", "'ll", "'d"]

  /// The printable character that stands for each byte in a vocabulary, such as "Ġ" for a space.
  static let alphabet: [Unicode.Scalar] = {
    var next: UInt32 = 255
    return (0...UInt8.max).map { byte in
      if (0x21...0x7E).contains(byte) || (byte > 0xA0 && byte != 0xAD) { return Unicode.Scalar(byte) }
      next += 1
      return Unicode.Scalar(next) ?? " "
    }
  }()

  static func forEachWord(in text: Bytes, _ body: (Bytes) -> Void) {
    var start = 0
    while start < text.count {
      let rest = text.part(start..<text.count)
      let length = lengthOfFirstWord(in: rest)
      body(rest.part(0..<length))
      start += length
    }
  }

  private static func lengthOfFirstWord(in text: Bytes) -> Int {
    if text[0] == UInt8(ascii: "'"), let found = contractions.first(where: { text.starts(with: $0.utf8) }) {
      return found.utf8.count
    }
    let start = text[0] == UInt8(ascii: " ") && text.count > 1 ? 1 : 0
    let kind = Class(text.scalar(at: start).value)
    let end = text.endOfRun(from: start) { Class($0) == kind }
    guard kind == .whitespace, end < text.count else { return end }
    // The last of several spaces is left for the next word.
    let last = text.part(0..<end).lastIndex { !UTF8.isContinuation($0) } ?? 0
    return last > 0 ? last : end
  }
}
