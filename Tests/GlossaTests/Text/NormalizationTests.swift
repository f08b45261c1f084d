import Testing

@testable import Glossa

struct NormalizationTests {
  private func bytes(_ text: String, foldingCase: Bool = true) -> [UInt8] {
    Array(Normalization.word(text, foldingCase: foldingCase).utf8)
  }

  @Test(arguments: [
    ("Cafe\u{301}", "café"), ("STRASSE", "strasse"), ("Straße", "strasse"), ("ΟΔΟΣ", "οδοσ"),
    ("don’t", "don't"),
    ("\u{1112}\u{1161}\u{11AB}", "한"), ("か\u{3099}", "が"), ("e\u{302}\u{323}", "ệ"), ("\u{212B}", "å"),
  ])
  func wordsAreComposedAndFolded(text: String, expected: String) {
    #expect(bytes(text) == Array(expected.utf8))
  }

  @Test func caseCanBeKept() { #expect(bytes("E\u{301}TÉ", foldingCase: false) == Array("ÉTÉ".utf8)) }

  /// Swift compares strings by canonical equivalence, with tables of its own.
  @Test func formsAreCanonicallyEquivalentAndUnique() {
    var generator = SeededGenerator(seed: 1)
    let ranges: [Range<Int>] = [
      0x41..<0x7B, 0xC0..<0x250, 0x300..<0x346, 0x386..<0x3D0, 0x1100..<0x11C3, 0x1E00..<0x1F70,
      0x93C..<0x960,
    ]
    for _ in 0..<2000 {
      let scalars = (0..<4).compactMap { _ in
        let range = ranges[generator.integer(below: ranges.count)]
        return Unicode.Scalar(range.lowerBound + generator.integer(below: range.count))
      }
      let forms = [scalars, Normalization.composed(scalars), Normalization.decomposed(scalars)]
      let texts = forms.map { String(String.UnicodeScalarView($0)) }
      #expect(Set(texts).count == 1, "\(scalars)")
      #expect(Set(texts.map { bytes($0) }).count == 1, "\(scalars)")
    }
  }
}
