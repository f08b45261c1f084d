import GlossaCorpora
import GlossaTestSupport
import Testing

/// The model-written files in Tests/Cases, each of which has the shape of one tool's export.
struct AnnotatedCaseTests {
  func corpus<Example>(_ name: String, of type: Example.Type) throws -> Corpus<Example> {
    try Corpus(contentsOf: Checkout.url("Tests/Cases/" + name))
  }

  @Test(arguments: [
    ("bio-spans.jsonl", "offsets in code points"), ("doccano-crlf.jsonl", "CRLF as one"),
    ("luis.json", "inclusive ends"), ("clu.json", "UTF-16 with lengths"),
    ("ner-annotator.json", "offsets in"),
    ("dataturks.jsonl", "inclusive ends"), ("snips.json", "Snips"), ("spacy2.json", "spaCy 2"),
    ("iob-pipes.iob", "word|tag"), ("hf-numpy.csv", "tokens in"), ("ls-spaced-tags.conll", "4 columns"),
  ])
  func findsEveryNameAndPlace(name: String, said: String) throws {
    let corpus = try corpus(name, of: TaggedSentence.self)
    let spans = corpus.spans.map {
      $0.replacing("Full Name", with: "PER").replacing("Home Town", with: "LOC")
    }
    #expect(corpus.count == 6 && spans.count == 12)
    #expect(
      spans.prefix(2) == ["Mira Olsen/PER", "Bergen/LOC"] && spans.suffix(2) == ["Sam Cole/PER", "Perth/LOC"])
    #expect(corpus.summary.contains(said) && corpus.warningKinds.allSatisfy { $0 == "missing_text" })
    #expect(try Dataset(contentsOf: [Checkout.url("Tests/Cases/" + name)]).rows.count == 6)
  }

  @Test(arguments: [
    ("rasa-nlu.md", ["order_tea": 3, "ask_bill": 3]), ("dialogflow-cx", ["hours": 1, "order": 1]),
    ("watson-actions.json", ["Order a drink": 1, "Opening hours": 1]),
    ("luis.json", ["Move": 3, "Visit": 3]),
    ("clu.json", ["Move": 3, "Visit": 3]), ("snips.json", ["Travel": 6]),
  ])
  func findsIntents(name: String, counts: [String: Int]) throws {
    #expect(try corpus(name, of: LabeledText.self).labelCounts == counts)
  }

  @Test func findsSpansInMarkdownAndFolders() throws {
    #expect(
      try corpus("rasa-nlu.md", of: TaggedSentence.self).spans == [
        "green tea/drink", "mint tea/drink", "chai/drink",
      ])
    let brat = try corpus("brat", of: TaggedSentence.self)
    #expect(brat.map(\.id) == ["0", "1", "2"] && brat.spans.count == 6 && brat.spans.last == "Quito/LOC")
    #expect(
      try corpus("doccano-members.zip", of: TaggedSentence.self).marked == [
        "Ann/B-PER went home", "Bob/B-PER saw Rome",
      ])
  }

  @Test func readsTheColumnsThatCoNLLUPlusNames() throws {
    let corpus = try corpus("plus.conllup", of: TaggedSentence.self)
    #expect(corpus.marked == ["de/ADP el/DET mar/NOUN"] && corpus[0].text == "del mar")
  }

  @Test func cutsTokensIntoSentences() throws {
    let corpus = try corpus("tokens-no-sentences.csv", of: TaggedSentence.self)
    #expect(corpus.count == 12 && corpus.warningKinds == ["guessed_sentences"])
    #expect(corpus.marked[1] == "Tom/B-PER Reed/I-PER flew to Leeds/B-LOC ." && corpus.locations[1].line == 8)
  }

  @Test func warnsOfNumberedTags() throws {
    let warning = try corpus("hf-int-tags.jsonl", of: TaggedSentence.self).warnings.first {
      $0.kind == "numbered_tags"
    }
    #expect(warning?.message.contains("`labelMap: 0=O` `labelMap: 1=B-NAME`") == true)
  }

  @Test func takesATestPartOfMinusOnesAsUnlabelled() throws {
    let url = Checkout.url("Tests/Cases/glue")
    let splits = try CorpusSplits<LabeledText>(contentsOf: url)
    #expect(splits.test == nil && splits.validation?.count == 4)
    #expect(splits.training.warningKinds.contains("unlabeled_part"))
    expectError("test.jsonl", "every answer is -1") {
      try Corpus<LabeledText>(contentsOf: url, options: options { $0.part = .test })
    }
  }

  @Test func namesTheLibraryThatReadsYAMLAndParquet() {
    expectError("YAML", "GlossaImporters") { try corpus("rasa-nlu.yml", of: LabeledText.self) }
    expectError("Parquet", "GlossaImporters") {
      try texts(bytes: Array("PAR1\u{15}\0PAR1".utf8), as: "a.parquet")
    }
  }

  @Test(arguments: [
    (
      #"{"text": "a plain text"}"#,
      #"{"text": "I love Rome", "spans": [{"start": 7, "end": 11, "label": "LOC"}]}"#, "a.jsonl"
    ),
    ("a plain text", "I love [Rome](LOC)", "a.txt"),
  ])
  func findsSpansThatComeLate(plain: String, marked: String, name: String) throws {
    let lines = Array(repeating: plain, count: 5000) + Array(repeating: marked, count: 20)
    let corpus = try sentences(lines.joined(separator: "\n"), as: name)
    #expect(corpus.count == 5020 && corpus.labelCounts["B-LOC"] == 20)
  }
}
