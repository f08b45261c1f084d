import Glossa

/// Judges whether bytes that are not UTF-8 are Windows-1252, and lets the user judge too.
enum WesternGuess {
  /// A word for each letter beyond ASCII. Those come first that Western languages seldom have, since other
  /// encodings put their own letters there: Turkish "ışık" reads as "ýþýk".
  static func tellingWords(in text: [UInt8], from first: Int) -> String {
    let usual = Set("àáâäçèéêëíîïñóôöùúûüßÀÄÇÉÑÖÜ‘’“”–—…€£°".unicodeScalars)
    let start = text[..<first].suffix(40).lastIndex(where: \.isBlank) ?? max(first - 40, 0)
    var seen = Set<Unicode.Scalar>()
    var (odd, plain) = ([String](), [String]())
    for word in text[start...].split(whereSeparator: { $0 < 0x80 && !$0.isLetter })
    where word.contains(where: { $0 >= 0x80 }) {
      let new = word.text.unicodeScalars.filter { !$0.isASCII && seen.insert($0).inserted }
      guard !new.isEmpty else { continue }
      if new.allSatisfy(usual.contains) { plain.append(word.text) } else { odd.append(word.text) }
    }
    return (odd + plain).prefix(6).map { $0.quoted(limit: 24) }.joined(separator: ", ")
  }

  /// Whether the stray bytes stand alone or in pairs, as accents do. Other scripts come in longer runs.
  static func isPlausible(_ bytes: Bytes, from first: Int) -> Bool {
    var (strays, implausible) = (0, 0)
    var position = first
    while position < bytes.count {
      let around = bytes[max(position - 2, 0)..<min(position + 3, bytes.count)]
      let isInRun =
        around.count { $0 >= 0x80 } >= 4 && !around.allSatisfy { $0 < 0x80 || $0 == bytes[position] }
      strays += 1
      if isInRun || [0x81, 0x8D, 0x8F, 0x90, 0x9D].contains(bytes[position]) { implausible += 1 }
      position = UTF8Check.firstInvalid(in: bytes, from: position + 1)
    }
    return implausible * 5 <= strays
  }

}
