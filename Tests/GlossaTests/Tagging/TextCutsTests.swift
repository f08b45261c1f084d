import Glossa
import Testing

struct TextCutsTests {
  @Test(arguments: [Markup.plain, .html])
  func thePartsMakeUpTheWhole(markup: Markup) {
    let text = String(repeating: "Señor Ruiz's <a href=\"x y\">caf&eacute;</a> shut. Why? 我不知道。", count: 20)
    let cuts = TextCuts(text, markup: markup, rules: .possessives)
    var parts: [SegmentedText] = []
    cuts.forEachPart(ofAbout: 25, answer: \.self) { parts.append($0) }
    #expect(parts.count > 5)
    #expect(parts.flatMap(\.tokensBySentence) == cuts.segments.tokensBySentence)
    #expect(parts.flatMap(\.ranges) == cuts.segments.ranges)
  }

  @Test func anEndlessSentenceIsReadAsSeveral() {
    let limit = TextCuts.longestSentence
    let text = String(repeating: "a ", count: limit + 3)
    let readings = [
      SegmentedText(text, markup: .plain, rules: .possessives), TextCuts(cuttingAtSpaces: text).segments,
      SegmentedText(tokens: Array(repeating: "a", count: limit + 3)),
    ]
    for reading in readings { #expect(reading.sentences == [0..<limit, limit..<limit + 3]) }
  }
}
