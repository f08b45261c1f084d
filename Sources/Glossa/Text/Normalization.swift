import CKernels

/// Canonical forms (UAX #15) and case mappings of Unicode 15.0.
package enum Normalization {
  /// The form in which words are compared: NFC, with ’ as ', and case-folded if asked.
  package static func word(_ text: String, foldingCase: Bool) -> String {
    var text = text
    var output: [UInt8] = []
    text.withUTF8 { appendWord($0, foldingCase: foldingCase, to: &output) }
    return String(decoding: output, as: UTF8.self)
  }

  /// The same, from bytes to bytes.
  package static func appendWord(
    _ word: UnsafeBufferPointer<UInt8>, foldingCase: Bool, to output: inout [UInt8]
  ) {
    let start = output.count
    var position = 0
    // Most words are in NFC already, and stay so when folded one scalar at a time.
    while position < word.count {
      if word.hasHan(at: position) {
        let first = position
        while word.hasHan(at: position) { position &+= 3 }
        output += word.part(first..<position)
        continue
      }
      var scalar: Unicode.Scalar
      (scalar, position) = word.scalar(at: position)
      if scalar.isASCII {
        let byte = UInt8(truncatingIfNeeded: scalar.value)
        output.append(foldingCase && byte &- 0x41 < 26 ? byte | 0x20 : byte)
        continue
      }
      let traits = ScalarTraits(scalar)
      guard !traits.isUnstable, !(foldingCase && traits.folds && traits.decomposes) else {
        output.removeLast(output.count - start)
        return appendSlowly(word, foldingCase: foldingCase, to: &output)
      }
      if foldingCase && traits.folds {
        for folded in row(of: scalar, in: glossa_folds()) { UTF8.encode(folded) { output.append($0) } }
      } else {
        UTF8.encode(scalar == "’" ? "'" : scalar) { output.append($0) }
      }
    }
  }

  private static func appendSlowly(
    _ word: UnsafeBufferPointer<UInt8>, foldingCase: Bool, to output: inout [UInt8]
  ) {
    var scalars = decomposed(String(decoding: word, as: UTF8.self).unicodeScalars)
    if foldingCase {
      scalars = scalars.flatMap { ScalarTraits($0).folds ? row(of: $0, in: glossa_folds()) : [$0] }
    }
    for scalar in composed(scalars) { UTF8.encode(scalar == "’" ? "'" : scalar) { output.append($0) } }
  }

  /// The lower case of each scalar by itself, so a final Σ gives σ.
  package static func lowercased(_ scalars: some Sequence<Unicode.Scalar>) -> [Unicode.Scalar] {
    var output: [Unicode.Scalar] = []
    for scalar in scalars {
      if ScalarTraits(scalar).lowers {
        output += row(of: scalar, in: glossa_lowers())
      } else {
        output.append(scalar)
      }
    }
    return output
  }

  /// NFD.
  package static func decomposed(_ scalars: some Sequence<Unicode.Scalar>) -> [Unicode.Scalar] {
    var output: [Unicode.Scalar] = []
    for scalar in scalars {
      if let jamo = Hangul.jamo(of: scalar) {
        output += jamo
      } else if ScalarTraits(scalar).decomposes {
        output += row(of: scalar, in: glossa_decompositions())
      } else {
        output.append(scalar)
      }
    }
    var start = 0
    while start < output.count {
      let end: Int = output[start...].firstIndex { ScalarTraits($0).combiningClass == 0 } ?? output.count
      if end - start > 1 {
        output[start..<end].sort { ScalarTraits($0).combiningClass < ScalarTraits($1).combiningClass }
      }
      start = end + 1
    }
    return output
  }

  /// NFC.
  package static func composed(_ scalars: some Sequence<Unicode.Scalar>) -> [Unicode.Scalar] {
    var output: [Unicode.Scalar] = []
    var starter: Int?
    var lastClass: UInt8 = 0
    for scalar in decomposed(scalars) {
      let combiningClass = ScalarTraits(scalar).combiningClass
      if let starter, starter == output.count - 1 || lastClass < combiningClass,
        let composite = composite(of: output[starter], scalar)
      {
        output[starter] = composite
        continue
      }
      if combiningClass == 0 { starter = output.count }
      lastClass = combiningClass
      output.append(scalar)
    }
    return output
  }

  private static func composite(of first: Unicode.Scalar, _ second: Unicode.Scalar) -> Unicode.Scalar? {
    if let syllable = Hangul.syllable(of: first, second) { return syllable }
    let key = (first.value, second.value)
    guard let row = firstRow(in: glossa_compositions(), where: { ($0[0], $0[1]) >= key }),
      (row[0], row[1]) == key
    else { return nil }
    return Unicode.Scalar(row[2])
  }

  private static func row(of scalar: Unicode.Scalar, in map: glossa_scalar_map) -> [Unicode.Scalar] {
    guard let row = firstRow(in: map, where: { $0[0] >= scalar.value }) else { return [scalar] }
    return UnsafeBufferPointer(start: row + 1, count: 4).prefix { $0 != 0 }.compactMap(Unicode.Scalar.init)
  }

  private static func firstRow(
    in map: glossa_scalar_map, where isReached: (UnsafePointer<UInt32>) -> Bool
  ) -> UnsafePointer<UInt32>? {
    let index = (0..<map.count).partitionPoint { isReached(map.cells + 5 * $0) }
    return index < map.count ? map.cells + 5 * index : nil
  }
}

/// Korean syllables, which compose by arithmetic: 19 leading consonants × 21 vowels × 28 endings.
private enum Hangul {
  static let syllables: UInt32 = 0xAC00
  static let leads: UInt32 = 0x1100
  static let vowels: UInt32 = 0x1161
  static let endings: UInt32 = 0x11A7

  static func jamo(of scalar: Unicode.Scalar) -> [Unicode.Scalar]? {
    let index = scalar.value &- syllables
    guard index < 19 * 21 * 28 else { return nil }
    let parts = [leads + index / (21 * 28), vowels + index / 28 % 21, endings + index % 28]
    return parts.prefix(index % 28 == 0 ? 2 : 3).compactMap(Unicode.Scalar.init)
  }

  static func syllable(of first: Unicode.Scalar, _ second: Unicode.Scalar) -> Unicode.Scalar? {
    let lead = first.value &- leads
    let vowel = second.value &- vowels
    if lead < 19, vowel < 21 { return Unicode.Scalar(syllables + (lead * 21 + vowel) * 28) }
    let index = first.value &- syllables
    let ending = second.value &- endings
    guard index < 19 * 21 * 28, index % 28 == 0, (1..<28).contains(ending) else { return nil }
    return Unicode.Scalar(first.value + ending)
  }
}
