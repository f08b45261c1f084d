extension String {
  /// This text without white space, byte-order marks, zero-width spaces and NULs at either end.
  package var trimmed: String {
    guard let first = utf8.first, let last = utf8.last else { return self }
    if (0x21..<0x7F).contains(first), (0x21..<0x7F).contains(last) { return self }
    guard let start = unicodeScalars.firstIndex(where: { !$0.isPadding }),
      let end = unicodeScalars.lastIndex(where: { !$0.isPadding })
    else { return "" }
    return String(unicodeScalars[start...end])
  }

  /// Whether there is nothing here but what ``trimmed`` removes.
  package var isBlank: Bool {
    !(0x21..<0x80).contains(utf8.first ?? 0) && unicodeScalars.allSatisfy(\.isPadding)
  }

  /// The runs of characters between ASCII white space.
  var words: [String] { utf8.split(whereSeparator: \.isBlank).map { String(decoding: $0, as: UTF8.self) } }

  /// The runs of letters and digits, in lower case, as in the name of a column or a file.
  var nameParts: [String] {
    String(prefix(100)).lowercased().split { !$0.isLetter && !$0.isNumber }.map(String.init)
  }

  /// Whether this is a number in decimal digits.
  var isNumeral: Bool { utf8.count < 32 && utf8.last?.isDigit == true && Double(self) != nil }

  /// Whether both texts have the same bytes. Unlike `==`, this takes linear time on any text.
  func hasSameBytes(as other: String) -> Bool {
    utf8.count == other.utf8.count && utf8.elementsEqual(other.utf8)
  }

  /// Whether the bytes start with those of `prefix`. Unlike `hasPrefix`, this too takes linear time.
  func begins(with prefix: String) -> Bool { utf8.starts(with: prefix.utf8) }

  /// Calls `body` with this text's UTF-8.
  func withBytes<Result>(_ body: (Bytes) throws -> Result) rethrows -> Result {
    var text = self
    return try text.withUTF8(body)
  }
}

extension Unicode.Scalar {
  var isPadding: Bool {
    isASCII
      ? value == 0 || value == 32 || (9...13).contains(value)
      : properties.isWhitespace || value == 0xFEFF || value == 0x200B
  }
}

extension [String] {
  /// Several times as fast as `joined`, which matters when a whole corpus is read, split or fingerprinted.
  package var joinedBySpaces: String {
    String(unsafeUninitializedCapacity: reduce(0) { $0 + $1.utf8.count + 1 }) { bytes in
      var end = 0
      for var token in self {
        end = token.withUTF8 { bytes[end...].initialize(fromContentsOf: $0) } + 1
        bytes[end - 1] = 0x20
      }
      return Swift.max(0, end - 1)
    }
  }
}
