import Glossa
import GlossaCorpora
import Testing

struct LongSentenceTests {
  @Test func anEndlessSentenceIsCutOutsideItsSpans() {
    let phrase = "to San José "
    let places: [Range<Int>] = [0..<2, 3..<6, 7..<12]
    var long = TaggedSentence(tokens: [], tags: [], text: "", tokenRanges: [])
    for index in 0...TextCuts.longestSentence / 3 {
      let start = index * phrase.utf8.count
      long.tokens += ["to", "San", "José"]
      long.tags += ["O", "B-LOC", "I-LOC"]
      long.text? += phrase
      for place in places { long.tokenRanges?.append(start + place.lowerBound..<start + place.upperBound) }
    }
    let short = TaggedSentence(tokens: ["Hello"], tags: ["O"])
    let corpus = Corpus([short, long]).cuttingLongSentences()
    let pieces = Array(corpus.dropFirst())
    let tags: [String] = pieces.flatMap(\.tags)
    #expect(corpus[0] == short)
    #expect(tags == long.tags)
    for piece in pieces {
      #expect(piece.tokens.count <= 1000)
      #expect(piece.tags.first != "I-LOC")
      #expect(piece.text == piece.plainText)
      #expect(piece.tokenRanges?.last?.upperBound == piece.plainText.utf8.count)
    }
  }
}
