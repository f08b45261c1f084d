extension Substring {
  /// This text without the spaces and quotation marks around it.
  var trimmed: Substring {
    let isPadding = { (character: Character) in character.isWhitespace || "\"'".contains(character) }
    let rest = drop(while: isPadding)
    return rest.lastIndex { !isPadding($0) }.map { rest[...$0] } ?? rest
  }
}

extension StringProtocol {
  /// Whether this is one component of a path, which is harmless in a URL too.
  var isPlainName: Bool {
    (1...128).contains(count) && first != "."
      && allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "-_.".contains($0)) }
  }
}
