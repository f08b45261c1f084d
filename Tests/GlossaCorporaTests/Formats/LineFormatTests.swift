import GlossaCorpora
import Testing

struct LineFormatTests {
  @Test func readsFastTextLabelsWhereverTheyStand() throws {
    let corpus = try texts(
      "__label__a __label__b one, two\n\nthree_four __label__a\n__label__b\u{3000}五\n", as: "data.train")
    #expect(corpus.pairs == ["a+b: one, two", "a: three_four", "b: 五"])
    expectError("data.txt:2", "no label after it") {
      try texts("__label__a one\n__label__ b two\n", as: "data.txt")
    }
  }

  @Test(arguments: [
    "-DOCSTART- -X- O\n\nAnn NNP B-PER\nruns VBZ O\n\n\n# SYM O\nBob NNP B-PER",
    "token\ttag\r\nAnn\tB-PER\r\nruns\tO\r\n\t\r\n#\tO\r\nBob\tB-PER\r\n",
    "# id = 1\n1\tAnn\tB-PER\t-\n2\truns\tO\t-\n\n1\t#\tO\t-\n2\tBob\tB-PER\t-\n",
  ])
  func readsCoNLLColumns(columns: String) throws {
    #expect(try sentences(columns, as: "data.txt").marked == ["Ann/B-PER runs", "# Bob/B-PER"])
  }

  @Test func choosesACoNLLColumnAndNamesAShortLine() throws {
    let columns = "Ann NNP B-PER\nruns VBZ O\n"
    #expect(try sentences(columns, as: "data.conll") { $0.tagColumn = "2" }.marked == ["Ann/NNP runs/VBZ"])
    expectError("data.conll:3", "\"fast\"") { try sentences(columns + "fast\n", as: "data.conll") }
  }

  let treebank = [
    "# sent_id = s1", "1-2 don't _ _ _ _ _ _ _ _", "1 do do AUX VB _ 0 root _ _",
    "2 n't not PART RB _ 1 dep _ _",
    "2.1 gone go VERB VB _ _ _ _ _", "3-4 del _ _ _ _ _ _ _ SpaceAfter=No", "3 de de ADP IN _ 1 dep _ _",
    "4 el el DET DT _ 1 dep _ _",
    "5 ! ! PUNCT . _ 1 dep _ _",
  ].map { $0.hasPrefix("#") ? $0 : $0.replacing(" ", with: "\t") }.joined(separator: "\n")

  @Test func readsCoNLLUWordsWithTheirSpacing() throws {
    let sentence = try sentences(treebank, as: "data.txt")[0]
    #expect(
      sentence.tokens == ["do", "n't", "de", "el", "!"]
        && sentence.tags == ["AUX", "PART", "ADP", "DET", "PUNCT"])
    #expect(sentence.text == "don't del!" && sentence.id == "s1" && sentence.lemmas?[1] == "not")
    #expect(sentence.spaceAfter == [false, true, false, false, true])
  }

  @Test func choosesACoNLLUColumn() throws {
    #expect(
      try sentences(treebank, as: "data.conllu") { $0.tagColumn = "XPOS" }[0].tags == [
        "VB", "RB", "IN", "DT", ".",
      ])
    expectError("upos, xpos") { try sentences(treebank, as: "data.conllu") { $0.tagColumn = "pos" } }
    expectError("data.conllu:10", "not 10") { try sentences(treebank + "\n6\tshort", as: "data.conllu") }
  }
}
