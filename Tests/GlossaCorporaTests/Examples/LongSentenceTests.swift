import Glossa
import GlossaCorpora
import Testing

struct LongSentenceTests {
  @Test func anEndlessSentenceIsCutOutsideItsSpans() {
    let count = TextCuts.longestSentence / 3 + 1
    let long = TaggedSentence(
      tokens: Array(repeatElement(["to", "San", "José"], count: count).joined()),
      tags: Array(repeatElement(["O", "B-LOC", "I-LOC"], count: count).joined()),
      text: String(repeating: "to San José ", count: count),
      tokenRanges: (0..<count).flatMap {
        [13 * $0..<13 * $0 + 2, 13 * $0 + 3..<13 * $0 + 6, 13 * $0 + 7..<13 * $0 + 12]
      })
    let short = TaggedSentence(tokens: ["Hello"], tags: ["O"])
    let pieces = Corpus([short, long]).cuttingLongSentences()
    #expect(pieces[0] == short && pieces.allSatisfy { $0.tokens.count <= 1000 && $0.tags.first != "I-LOC" })
    #expect(pieces.dropFirst().flatMap(\.tags) == long.tags)
    #expect(
      pieces.dropFirst().allSatisfy {
        $0.text == $0.plainText && $0.tokenRanges?.last?.upperBound == $0.text?.utf8.count
      })
  }
}
