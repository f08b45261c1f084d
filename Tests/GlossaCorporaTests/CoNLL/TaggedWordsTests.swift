import GlossaCorpora
import Testing

struct TaggedWordsTests {
  @Test func readsTheLastOfSeveralTagsOrTheOneThatIsNamed() throws {
    let line = "Ann|NNP|B-PER left|VBD|O ||SYM|O"
    #expect(try sentences(line, as: "a.iob").marked == ["Ann/B-PER left |"])
    #expect(try sentences(line, as: "a.iob") { $0.tagColumn = "2" }.marked == ["Ann/NNP left/VBD |/SYM"])
  }

  @Test(arguments: ["/", "_"]) func readsPartsOfSpeech(mark: String) throws {
    let text = "the*DT cat*NN\nthe*DT 1/2*NN\na*DT dog*NN".replacing("*", with: mark)
    #expect(try sentences(text, as: "a.txt").marked[1] == "the/DT 1/2/NN")
  }

  @Test func leavesPathsAndTablesAlone() throws {
    #expect(
      try rows("src/main lib/other\ndocs/index img/logo", as: "a.txt").map(\.text)[0] == "src/main lib/other")
    #expect(try texts("so good|pos\nso bad|neg\nvery good|pos\nvery bad|neg", as: "a.txt").count == 4)
  }

  @Test func locatesAWordWithNoTag() {
    let text = String(repeating: "Ann|B-PER left|O\n", count: 20) + "Bob|B-PER came"
    expectError("a.iob:21", "\"came\" lacks a tag") { try sentences(text, as: "a.iob") }
  }

  @Test func cutsCoNLLThatHasNoEmptyLines() throws {
    let sentence = "St B-LOC\n. I-LOC\nIves I-LOC\n! O\n"
    let corpus = try sentences(String(repeating: sentence, count: 3), as: "a.conll")
    #expect(corpus.map(\.tokens.count) == [4, 4, 4] && corpus.warningKinds == ["guessed_sentences"])
    #expect(try sentences(sentence + sentence, as: "a.conll").count == 1)
  }
}
