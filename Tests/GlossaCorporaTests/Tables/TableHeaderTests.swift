import GlossaCorpora
import Testing

struct TableHeaderTests {
  @Test func aHeaderIsFoundAboveRowsThatMostlyLackLabels() throws {
    let table = "urteil;meinung\n" + lines(48) { "\($0 < 12 ? "l\($0 % 2)" : "");the kettle no \($0)" }
    #expect(try texts(table).labelCounts == ["l0": 6, "l1": 6])
  }

  @Test(arguments: [
    "0,1", "What did you think of the kettle that you bought?,How many stars would you give it?",
  ])
  func aHeaderWithoutPlainNamesIsNoExample(header: String) throws {
    let corpus = try texts(header + "\n" + lines(12) { "the kettle no \($0) is fine,\($0 % 2)" })
    #expect(corpus.labelCounts == ["0": 6, "1": 6])
  }

  @Test(arguments: ["label,text", "\u{FEFF}Label,Text", "sentiment,review"])
  func rowsFollowTheHeaderAboveThem(header: String) throws {
    let corpus = try texts("text,label\nA fine film,pos\nA dull film,neg\n\(header)\npos,Lovely food\n")
    #expect(corpus.pairs == ["pos: A fine film", "neg: A dull film", "pos: Lovely food"])
    #expect(corpus.warningKinds == ["repeated_header"])
  }

  @Test func refusesAnotherTableBelow() {
    expectError("data.csv:4", "another table") {
      try texts("text,label\nA fine film,pos\nA dull film,neg\nid,text,label\n1,Lovely food,pos\n")
    }
  }

  @Test(arguments: ["2026-11-0#", "0#/11/2026", "Nov #, 2026", "2026-11-01T10:0#:00Z", "4600#", "#.11.2026"])
  func datesAreNoLabels(spelling: String) throws {
    let table =
      "when;text\n" + lines(30) { "\(spelling.replacing("#", with: "\($0 % 3 + 1)"));meal \($0) came late" }
    expectError("no column holds labels") { try texts(table) }
    #expect(try texts(table) { $0.labelColumn = "when" }.labelCounts.count == 3)
  }

  @Test func findsColumnsPastTheThousandth() throws {
    let names = (0..<1100).map { "c\($0)," }.joined()
    let table =
      names + "text,label\n" + lines(4) { String(repeating: "0,", count: 1100) + "meal \($0),l\($0 % 2)" }
    #expect(try texts(table).labelCounts == ["l0": 2, "l1": 2])
    #expect(try texts(table) { $0.labelColumn = "1102" }.labelColumn == "label")
  }

  @Test(arguments: ["words", "text", "cleaned"])
  func readsTextsThatAreListsOfWords(name: String) throws {
    let table = "\(name),shelf\n" + lines(4) { "\"['The', 'lid\($0)', 'broke\($0)']\",s\($0 % 2)" }
    #expect(try texts(table).pairs.prefix(2) == ["s0: The lid0 broke0", "s1: The lid1 broke1"])
  }

  @Test func anEmptyRowGetsItsAnswer() throws {
    #expect(
      try rows("text\nlost card\n\"\"\n\nrefund\n\"\"\n", as: "a.csv").map(\.text) == [
        "lost card", "", "refund", "",
      ])
    #expect(
      try rows("text,n\nlost card,1\n,\nrefund,2\n,\n,\n", as: "a.csv").map(\.text) == [
        "lost card", "", "refund",
      ])
  }

  @Test(arguments: [
    #"{"text": {"0": "a b", "1": "c d"}, "n": {"0": 1, "1": 2}}"#,
    #"{"review": ["a b", "c d"], "n": [1, 2]}"#,
    #"{"0": {"text": "a b", "n": 1}, "1": {"text": "c d", "n": 2}}"#,
  ])
  func readsPandasJSONEitherWayRound(json: String) throws {
    #expect(try rows(json, as: "a.json").map(\.text) == ["a b", "c d"])
  }

  @Test func readsLongRunsOfCombiningMarks() throws {
    let marks = String(repeating: "\u{301}\u{323}", count: 20_000)
    let corpus = try texts("text,label\na\(marks),x\nb\(marks),y\n")
    #expect(corpus.map(\.text.utf8.count) == [80_001, 80_001])
    expectError("name is longer than the limit") {
      try texts("{\"text\": \"a\", \"a\(marks)\": 1}", as: "a.jsonl")
    }
    expectError("data.csv:2", "longer than the limit") { try texts("text,label\nsome text,a\(marks)\n") }
  }

  @Test func takesNoShortFirstRowForATitleWithoutAHeader() throws {
    let table = "# notes\nthe tab is missing here 1\n" + lines(20) { "a text, number \($0)\t\($0 % 2)" }
    let corpus = try texts(table, as: "a.tsv")
    #expect(corpus.count == 20)
    #expect(corpus.warnings.flatMap(\.occurrences).map(\.location.line) == [2])
  }
}
