extension XMLScanner {
  /// Reads to the end of the open element `name`, and returns the text of its value and text elements.
  ///
  /// Formulas, and the phonetic guides of Japanese text, are passed over.
  mutating func readCellText(until name: String) -> String {
    var (text, isInText, isInGuide) = ("", false, false)
    while let event = next() {
      switch event {
      case .start(let tag):
        isInText = tag.name == "t" || tag.name == "v"
        isInGuide = isInGuide || tag.name == "rPh"
      case .end(name): return text.decodingUnitEscapes
      case .end(let inner): (isInText, isInGuide) = (false, isInGuide && inner != "rPh")
      case .text(let bytes): if isInText, !isInGuide { text += Self.decode(bytes) }
      }
    }
    return text.decodingUnitEscapes
  }
}

extension String {
  /// This text with each `_x000D_` as the UTF-16 unit that it stands for (ECMA-376, part 1, section 22.9.2.19).
  ///
  /// A character past U+FFFF takes two such escapes.
  var decodingUnitEscapes: String {
    guard withBytes({ $0.position(of: "_x") }) != nil else { return self }
    var units: [UInt16] = []
    var rest = Array(utf16)[...]
    while let unit = rest.first {
      let isEscape = rest.starts(with: "_x".utf16) && rest.dropFirst(6).starts(with: "_".utf16)
      let digits = isEscape ? String(decoding: rest.dropFirst(2).prefix(4), as: UTF16.self) : ""
      let escaped = digits.allSatisfy(\.isHexDigit) ? UInt16(digits, radix: 16) : nil
      units.append(escaped ?? unit)
      rest = rest.dropFirst(escaped == nil ? 1 : 7)
    }
    return String(decoding: units, as: UTF16.self)
  }
}
