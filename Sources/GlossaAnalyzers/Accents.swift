import Glossa

extension String {
  /// This word as a hurried typist spells it: in lower case, and with no accents.
  ///
  /// Marks stay where they make another letter or syllable, as in Cyrillic "й", in kana and in Indic scripts.
  var plainlySpelled: String {
    guard utf8.contains(where: { $0 >= 0x80 }) else { return lowercased() }
    var plain = String.UnicodeScalarView()
    for scalar in Normalization.decomposed(Normalization.word(self, foldingCase: true).unicodeScalars) {
      if let letters = Self.plainLetters[scalar] {
        plain += letters.unicodeScalars
      } else if plain.last.map({ scalar.isOptionalMark(on: $0) }) != true {
        plain.append(scalar)
      }
    }
    return String(String.UnicodeScalarView(Normalization.composed(plain)))
  }

  /// Letters that Unicode does not take apart.
  private static let plainLetters: [Unicode.Scalar: String] = [
    "ł": "l", "ø": "o", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe",
  ]
}

extension Unicode.Scalar {
  fileprivate func isOptionalMark(on base: Unicode.Scalar) -> Bool {
    switch value {
    // Accents on Latin and Greek letters, and the dots of Russian "ё".
    case 0x300...0x36F: base.value < 0x400 || (base == "\u{435}" && value == 0x308)
    // The vowel points of Hebrew and Arabic.
    case 0x591...0x5C7, 0x64B...0x652: ScalarTraits(self).isMark
    default: false
    }
  }
}
