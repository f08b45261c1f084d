import Glossa

/// Finds given tokens in the text that they came from.
enum TokenAlignment {
  /// Each token's range in UTF-8 offsets, unless the text is not just the tokens and white space.
  static func ranges(of tokens: [String], in text: String) -> [Range<Int>]? {
    text.withBytes { bytes in
      var ranges: [Range<Int>] = []
      var position = 0
      for token in tokens {
        while !bytes[position...].starts(with: token.utf8) {
          guard position < bytes.count, case let (scalar, end) = bytes.scalar(at: position), scalar.isPadding
          else { return nil }
          position = end
        }
        ranges.append(position..<position + token.utf8.count)
        position += token.utf8.count
      }
      return bytes.string(position..<bytes.count).isBlank ? ranges : nil
    }
  }

  /// Each token's range once the tokens are joined by spaces.
  static func ranges(ofJoined tokens: [String]) -> [Range<Int>] {
    var start = 0
    return tokens.map { token in
      defer { start += token.utf8.count + 1 }
      return start..<start + token.utf8.count
    }
  }
}
