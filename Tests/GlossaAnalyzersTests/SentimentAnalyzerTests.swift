import Glossa
import Testing

@testable import GlossaAnalyzers

struct SentimentAnalyzerTests {
  private let analyzer: SentimentAnalyzer

  init() throws { analyzer = try SentimentAnalyzer() }

  @Test(arguments: [
    "A wonderful film.", "Not bad at all.", "The plot was dull, but the cast is great.", "I can’t wait!", "🥳",
    ":-)",
    "👍🏽", "I never had a problem with it.", "Sooo gooood",
  ])
  func positive(text: String) { #expect(analyzer.score(for: text) > 0.15) }

  @Test(arguments: [
    "A dreadful film.", "It isn’t good.", "The cast is great, but the plot was dull.", "I don't love it.",
    "😡",
    "Monday again :(",
  ])
  func negative(text: String) { #expect(analyzer.score(for: text) < -0.15) }

  @Test(arguments: [
    "The train leaves at nine.", "It is a table.", "See https://example.org/best/:/", "", "12",
  ])
  func neutral(text: String) { #expect(abs(analyzer.score(for: text)) < 0.15) }

  @Test(arguments: [
    "The film was very good.", "The film was GOOD.", "The film was good!!", "The film was good 😍",
  ])
  func emphasisAddsToTheScore(text: String) {
    #expect(analyzer.score(for: text) > analyzer.score(for: "The film was good."))
  }

  @Test func aNegationEndsWithItsClause() {
    #expect(ValenceTally(SentimentLexicon.english.cues(in: "No, great")).score > 0)
    #expect(ValenceTally(SentimentLexicon.english.cues(in: "no great")).score < 0)
  }

  @Test func aLongTextStaysInRange() {
    #expect((0.5...1).contains(analyzer.score(for: String(repeating: "BEST!!! 😍 ", count: 300))))
  }

  @Test func passagesPointIntoHTML() {
    let text = "I <i>love</i> it.<p>It isn&#x27;t good."
    let passages = analyzer.passages(in: text, unit: .paragraph, markup: .html)
    #expect(passages.map(\.text) == ["I love it.", "It isn't good."])
    #expect(passages.map { text[$0.range] } == ["I <i>love</i> it.", "It isn&#x27;t good."])
    #expect(passages.map { $0.score > 0 } == [true, false])
  }

  @Test func theWordsOfAnIdiomDoNotDecideAlone() {
    #expect(analyzer.score(for: "I cannot recommend it highly enough") > 0.15)
    #expect(analyzer.score(for: "I wish I could say I enjoyed it") < -0.15)
  }

  @Test func aReadingMarksWhatGovernsEachWord() {
    #expect(
      analyzer.terms(in: "Fun, but I can’t recommend it")
        == "ere_fun but i can't not_recommend not_it is_ere_pos is_but_not_pos "
        + "so_pos_sep so_sep_but so_but_cannot so_cannot_pos sum_neg1 sum_neg2 ")
  }

  @Test(arguments: [SentimentLexicon.Lists.english, .spanish])
  func noEntryOfALexiconIsListedTwice(lexicon: SentimentLexicon.Lists) {
    let roles = lexicon.words.map(\.list) + lexicon.modifiers.map(\.list) + SentimentLexicon.faces.map(\.list)
    for lists in [roles, lexicon.hinges.map(\.list)] {
      let entries = lists.flatMap { $0.split(separator: " ") }
      #expect(Dictionary(grouping: entries) { $0 }.filter { $1.count > 1 }.keys.sorted() == [])
    }
  }
}
