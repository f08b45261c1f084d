/// Finds given tokens in the text that they came from.
enum TokenAlignment {
  /// Each token's range in UTF-8 offsets, unless the text is not just the tokens and white space.
  static func ranges(of tokens: [String], in text: String) -> [Range<Int>]? {
    text.withBytes { bytes in
      var ranges: [Range<Int>] = []
      var position = 0
      for token in tokens {
        while !bytes[position...].starts(with: token.utf8) {
          guard let length = bytes.paddingLength(at: position) else { return nil }
          position += length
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

extension Bytes {
  /// The scalar that starts at `position` of valid UTF-8.
  func scalar(at position: Int) -> Unicode.Scalar? {
    guard position < count else { return nil }
    guard self[position] >= 0x80 else { return Unicode.Scalar(self[position]) }
    return string(position..<Swift.min(position + 4, count)).unicodeScalars.first
  }

  /// Where the scalar that ends at `position` starts.
  func scalarStart(before position: Int) -> Int {
    self[..<position].lastIndex { !$0.isContinuation } ?? 0
  }

  /// The length of the scalar at `position`, if it is white space.
  fileprivate func paddingLength(at position: Int) -> Int? {
    scalar(at: position).flatMap { $0.isPadding ? UTF8.width($0) : nil }
  }
}
