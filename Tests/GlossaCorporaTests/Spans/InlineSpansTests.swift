import Glossa
import Testing

@testable import GlossaCorpora

struct InlineSpansTests {
  @Test func readsMarksButNotLinksOrBrackets() throws {
    let lines =
      "I love my [iPhone 15](Product), really\n[sic] see [this](https://example.com)\n[ Pixel](product)s by [Acme](Product)\n"
    let corpus = try sentences(lines, as: "data.txt")
    #expect(
      corpus.map(\.text) == [
        "I love my iPhone 15, really", "[sic] see [this](https://example.com)", " Pixels by Acme",
      ])
    #expect(corpus.marked[0] == "I love my iPhone/B-Product 15/I-Product , really")
    #expect(corpus.marked[2] == "Pixel/B-Product s by Acme/B-Product")
  }

  @Test(arguments: ["[Pixel](Product", "[Pixel] (Product)", "Pixel](Product)"])
  func warnsOfASlip(line: String) throws {
    #expect(try sentences("[iPhone](Product)\n\(line)\n", as: "data.txt").warningKinds == ["broken_mark"])
  }

  @Test func anyTextAndSpansReadBack() {
    var generator = SeededGenerator(seed: 3)
    let pieces = ["[", "]", "(", ")", "\\", "a", "é", "](X)", "/"]
    for _ in 0..<1000 {
      var (text, spans) = ("", [MarkedSpan]())
      for _ in 0..<generator.integer(below: 5) {
        let start = text.utf8.count
        for _ in 0...generator.integer(below: 4) { text += pieces[generator.integer(below: pieces.count)] }
        if generator.integer(below: 2) == 0 {
          spans.append(MarkedSpan(range: start..<text.utf8.count, label: "A (b)"))
        }
      }
      var row = DataRow(text: InlineSpans.markup(text, spans: spans))
      InlineSpans.parse(&row)
      #expect(row.text == text && row.spans == spans)
    }
  }
}
