import Testing

@testable import Glossa

struct TokenizerTests {
  private func pieces(_ text: String, _ unit: Tokenizer.Unit = .word, markup: Markup = .plain) -> String {
    Tokenizer(unit: unit, markup: markup).tokens(in: text).map(\.text).joined(separator: "|")
  }

  @Test(arguments: [
    ("Don't panic, it's 9.30!", "Don't|panic|,|it's|9.30|!"), ("I a x_1 1,000.5", "I|a|x_1|1,000.5"),
    ("ok 👩‍👩‍👧👍🏽🇫🇷🇩🇪", "ok|👩‍👩‍👧|👍🏽|🇫🇷|🇩🇪"), ("日本語のテキスト", "日|本|語|の|テ|キ|ス|ト"), ("ที่นี่", "ที่|นี่"),
    ("မြန်မာ", "မြ|န်|မာ"), ("नमस्ते दुनिया", "नमस्ते|दुनिया"), ("re:sale", "re|:|sale"), ("oui\u{202F}!", "oui|!"),
    (" \t\u{200B}\u{0}\n", ""),
  ])
  func words(text: String, expected: String) {
    #expect(pieces(text) == expected)
  }

  @Test func sentencesGoOnAfterTitlesAndWrappedLines() {
    let text = "Ms. K. Smith came, e.g. by bus. She was\nlate! Why?\nNobody knows"
    #expect(pieces(text, .sentence) == "Ms. K. Smith came, e.g. by bus.|She was\nlate!|Why?|Nobody knows")
    #expect(pieces("One.\r\nTwo.\r\n \r\n\r\nThree.", .paragraph) == "One.\r\nTwo.|Three.")
  }

  @Test func theFastPathAgreesWithTheRules() {
    var generator = SeededGenerator(seed: 2)
    let alphabet = Array("abZ019 _.,;:'\"-\n\u{7F}é\u{301}’".unicodeScalars)
    for _ in 0..<2000 {
      var text = String(
        String.UnicodeScalarView((0..<20).map { _ in alphabet[generator.integer(below: alphabet.count)] }))
      let (fast, slow) = text.withUTF8 { bytes in
        var (slow, start): ([Range<Int>], Int) = ([], 0)
        while start < bytes.count {
          guard let end = WordBreaks(bytes).slowWord(at: &start)?.end else { continue }
          slow.append(start..<end)
          start = end
        }
        return (WordBreaks(bytes).words, slow)
      }
      #expect(fast == slow, "\(text.debugDescription)")
    }
  }

  @Test(arguments: [
    ("good<br />bad", "good|bad"), ("un<b>believ</b>able", "unbelievable"),
    ("a &amp; b&#x27;s &#146; &eacute;", "a|&|b's|’|é"),
    ("x<script>if (a<b) {}</script>y<!-- z -->", "x|y"),
    ("<jo@example.org> a <b", "<|jo|@|example.org|>|a|<|b"),
    ("<A HREF=\"x>y\">link</A> &nosuch; AT&T", "link|&|nosuch|;|AT|&|T"),
  ])
  func html(text: String, expected: String) { #expect(pieces(text, markup: .html) == expected) }

  @Test func rangesLeadBackIntoTheOriginalText() {
    let text = "😀<p>caf&eacute; <i>au</i> lait"
    let tokens = Tokenizer(markup: .html).tokens(in: text)
    var offsets = CodePointOffsets(in: text)
    #expect(tokens.map { String(text[$0.range]) } == ["😀", "caf&eacute;", "au", "lait"])
    #expect(tokens.map { offsets.range($0.range) } == [0..<1, 4..<15, 19..<21, 26..<30])
  }

  @Test func markupIsDetected() {
    #expect(Markup(detectingIn: ["plain", "one<br>two"]) == .html)
    #expect(Markup(detectingIn: ["1 < 2 & 3 > 2", "<jo@example.org>"]) == .plain)
  }
}
