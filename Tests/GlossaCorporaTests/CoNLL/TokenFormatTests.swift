import GlossaCorpora
import Testing

struct TokenFormatTests {
  @Test func readsTheLastOfSeveralTagsOrTheOneThatIsNamed() throws {
    let line = "Ann|NNP|B-PER left|VBD|O ||SYM|O"
    #expect(try sentences(line, as: "a.iob").marked == ["Ann/B-PER left |"])
    #expect(try sentences(line, as: "a.iob") { $0.tagColumn = "2" }.marked == ["Ann/NNP left/VBD |/SYM"])
  }

  @Test(arguments: ["/", "_", "###", "::"]) func readsPartsOfSpeech(mark: String) throws {
    let text = "the*DT cat*NN\nthe*DT 1/2*NN\na*DT dog*NN".replacing("*", with: mark)
    #expect(try sentences(text, as: "a.txt").marked[1] == "the/DT 1/2/NN")
  }

  @Test func readsTaggedWordsInACell() throws {
    let table = "id,sentence\n1,the/DT cat/NN\n2,the/DT dog/NN\n"
    #expect(try sentences(table, as: "a.csv").marked == ["the/DT cat/NN", "the/DT dog/NN"])
  }

  @Test func readsAListWithSpacesAroundItAndNoBrokenOne() throws {
    let table = "tokens,tags\n['Ann' 'left'],['B-PER' 'O']\n['We' 'won'],['O' 'O']\n"
    let padded = try sentences(table + " ['Bo' 'won'] , ['B-PER' 'O'] \n", as: "a.csv")
    #expect(padded.marked == ["Ann/B-PER left", "We won", "Bo/B-PER won"])
    expectError("a.csv:4", "list of strings") {
      try sentences(table + "['Bo' 'won']x,['O' 'O']", as: "a.csv")
    }
    let labels = "text,labels\ngood tea,['a' 'b']\nbad tea,['b']\nodd tea, ['a' 'b'] \n"
    #expect(try texts(labels).pairs[2] == "a+b: odd tea")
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

  @Test(arguments: [
    ("a.bio", "B-PER\tAnn\nI-PER\tLee\nO\tleft\n"),
    ("a.tsv", "1\tAnn\tB-PER\tO\n2\tLee\tI-PER\tO\n3\tleft\tO\tO\n\n1\tLee\tB-PER\tO\n2\tHo\tI-PER\tB-PER\n"),
    ("a.conll", "# id 7\tdomain=en\nAnn _ _ B-PER\nLee _ _ I-PER\nleft _ _ O\n"),
    ("a.iob", "BOS Ann Lee left EOS\tO B-PER I-PER O travel"), ("a.txt", "Ann Lee left\tB-PER I-PER O"),
    ("a.conllup", "#global.columns =\u{A0}FORM NER\nAnn\tB-PER\nLee\tI-PER\nleft\tO\n"),
    (
      "a.json",
      #"[[{"word": "Ann", "tag": "B-PER"}, {"word": "Lee", "tag": "I-PER"}, {"word": "left", "tag": "O"}]]"#
    ),
    ("a.json", #"[{"id": 1, "sentence": [["Ann", "B-PER"], ["Lee", "I-PER"], ["left", "O"]]}]"#),
    (
      "a.json",
      #"[{"tokenized_text": ["Ann", "Lee", "left"], "ner": [[0, 1, "PER"]]}, {"tokenized_text": ["Bo"], "ner": [[0, 0, "PER"]]}]"#
    ),
    (
      "a.json",
      #"[{"sentences": [["Ann", "Lee"], ["left"]], "ner": [[[0, 1, "PER"]], []]}, {"sentences": [["Bo"]], "ner": [[[0, 0, "PER"]]]}]"#
    ),
    ("a.py", "TRAIN_DATA = [\n  ('Ann Lee left', {'entities': [(0, 7, 'PER')]}),\n]\n"),
  ])
  func readsOneSentenceInManyForms(name: String, contents: String) throws {
    #expect(try sentences(contents, as: name).marked[0] == "Ann/B-PER Lee/I-PER left")
  }

  @Test func readsFilesOfWordsTagsAndIntents() throws {
    var files = ["seq.in": "to Oslo\nhello\n", "seq.out": "O B-city\nO\n", "label": "go\nhi\n"]
    let split = Dictionary(uniqueKeysWithValues: files.map { ("train/" + $0, $1) })
    #expect(try sentences(files: split).marked == ["to Oslo/B-city", "hello"])
    #expect(try texts(files: files).pairs == ["go: to Oslo", "hi: hello"])
    files["seq.out"] = "O B-city"
    expectError("seq.out", "1 line, but seq.in has 2") { try sentences(files: files) }
  }

  @Test func cutsATableThatEndsInEmptyRows() throws {
    let table = "token,tag\n" + String(repeating: "Ann,B-PER\n.,O\n", count: 3) + ",\n\n"
    #expect(try sentences(table, as: "a.csv").count == 3)
  }

  @Test func namesFormsThatItDoesNotRead() {
    expectError("PubTator") { try sentences("1|t|A title\n1|a|A text\n1\t0\t1\tA\tGene", as: "a.txt") }
  }

  @Test func readsOpenNLPsMarksWithoutSpaces() throws {
    #expect(try sentences("<START:person>Ann<END> left", as: "a.train").marked == ["Ann/B-person left"])
    #expect(
      try sentences("(<START>New York<END>)", as: "a.txt").marked == ["( New/B-default York/I-default )"])
  }

  /// `w` is the word, `t` its tag, `l` its lemma and `n` its number.
  @Test(arguments: ["wt", "tw", "wtl", "twl", "wlt", "nwtl", "wt_"])
  func tellsTokensTagsAndLemmasApart(layout: String) throws {
    let clauses = ["Cats chase birds .", "Dogs eat bones .", "Cooks bake pies .", "Bees like roses ."]
    let file = clauses.map { clause in
      zip(clause.split(separator: " ").map(String.init), ["N", "V", "N", "P"]).enumerated().map {
        number, token in
        let lemma = token.1 == "N" ? String(token.0.lowercased().dropLast()) : token.0
        let cells: [Character: String] = ["w": token.0, "t": token.1, "l": lemma, "n": String(number + 1)]
        return layout.map { cells[$0] ?? "_" }.joined(separator: "\t") + "\n"
      }.joined()
    }.joined(separator: "\n")
    let first = try #require(try dataset(file, as: "a.txt").rows.first)
    #expect(first.tokens == ["Cats", "chase", "birds", "."] && first.tags == ["N", "V", "N", "P"])
  }

  @Test(arguments: ["()", "[]", "{}", "<>"])
  func readsTagsInBrackets(pair: String) throws {
    let marked = ["el/da0ms0 sol/ncms000 (/Fp", "el/da0ms0 mar/ncms000 )/Fp"]
    let file = marked.map {
      $0.split(separator: " ").map { $0.replacing("/", with: pair.prefix(1)) + pair.suffix(1) }
    }
    #expect(
      try sentences(file.map { $0.joined(separator: " ") }.joined(separator: "\n"), as: "a.txt").marked
        == marked)
  }

  @Test func tellsTagsInBracketsFromInlineSpans() throws {
    let file = "[Ann](PER) [Bo](PER)\n[Cy](PER) [Di](PER)\n"
    #expect(try sentences(file, as: "a.txt").marked == ["Ann/B-PER Bo/B-PER", "Cy/B-PER Di/B-PER"])
  }

  @Test func readsWordsTagsAndALabelBetweenBars() throws {
    let file = "go to Oslo|||O O B-city|||go\nhello there ||| O O ||| hi\n"
    #expect(try sentences(file, as: "a.iob").marked == ["go to Oslo/B-city", "hello there"])
    #expect(try texts(file, as: "a.iob").pairs == ["go: go to Oslo", "hi: hello there"])
    expectError("a.iob:3", "2 tokens but 0 tags") { try sentences(file + "good day\n", as: "a.iob") }
  }

  @Test(arguments: [",", "|", ";"], [" ", "\t"])
  func passesOverAColumnOfFeatures(mark: String, gap: String) throws {
    let clauses = ["Cats chase birds .", "Dogs eat bones .", "Cooks bake pies .", "Bees like roses ."]
    let cells = ["N Pl+Nom", "V Pres+Pl", "N Pl+Acc", "P _"]
    let file = clauses.map { zip($0.split(separator: " "), cells).map { "\($0) \($1)\n" }.joined() }
      .joined(separator: "\n").replacing("+", with: mark).replacing(" ", with: gap)
    let corpus = try sentences(file, as: "a.txt")
    #expect(corpus.count == 4 && corpus.marked[0] == "Cats/N chase/V birds/N ./P")
    #expect(try dataset(file, as: "a.txt").rows.first?.tags == ["N", "V", "N", "P"])
    #expect(corpus.warningKinds == ["other_column"])
    #expect(try sentences(file, as: "a.txt") { $0.tagColumn = "3" }[0].tags[0] == "Pl\(mark)Nom")
  }
}
