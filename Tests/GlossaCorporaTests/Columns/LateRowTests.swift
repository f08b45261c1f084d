import GlossaCorpora
import Testing

/// What the first batch of rows does not show.
struct LateRowTests {
  static let count = 4200
  let plain = lines(count) { #"{"text": "meal \#($0)"}"# }
  let labeled = lines(20) {
    #"{"text": "dish \#($0)", "label": "l\#($0 % 2)", "meta": {"kind": "k\#($0 % 4)"}}"#
  }

  @Test func readsLabelsThatComeLate() throws {
    let corpus = try texts(plain + labeled, as: "a.jsonl")
    #expect(corpus.labelCounts == ["l0": 10, "l1": 10] && corpus.labelColumn == "label")
    #expect(corpus.warnings.map(\.count) == [Self.count])
    #expect(try dataset(plain + labeled, as: "a.jsonl").rows.count == 20)
    #expect(try texts(plain + labeled, as: "a.jsonl") { $0.labelColumn = "meta.kind" }.labelCounts.count == 4)
    let marked = lines(Self.count) { "meal \($0)" } + "__label__a soup\n__label__b pie\n"
    #expect(try texts(marked, as: "a.txt").pairs == ["a: soup", "b: pie"])
  }

  @Test func readsLabelsThatASampleWouldMiss() throws {
    let rows = lines(1000) {
      $0 % 2 == 0 ? #"{"text": "a \#($0)"}"# : #"{"text": "b \#($0)", "label": \#($0 % 4)}"#
    }
    #expect(try texts(rows, as: "a.jsonl").labelCounts == ["1": 250, "3": 250])
  }

  @Test func readsATablesColumnThatFillsLate() throws {
    let table = "text,topic\n" + lines(Self.count) { "meal \($0)," } + "hot soup,food\nred wine,drink\n"
    #expect(try texts(table).pairs == ["food: hot soup", "drink: red wine"])
  }

  @Test func refusesAKeyThatNeverComes() {
    expectError("no column \"lable\"", "\"label\"") {
      try texts(plain + labeled, as: "a.jsonl") { $0.labelColumn = "lable" }
    }
    expectError("no column \"user\"") {
      try texts(plain + labeled, as: "a.jsonl") { $0.groupColumn = "user" }
    }
    expectError("has no labels") { try texts(plain, as: "a.jsonl") }
  }

  @Test func keepsAKeyThatComesLate() throws {
    let found = try dataset(plain + #"{"text": "last", "note": "kept"}"#, as: "a.jsonl")
    #expect(found.otherColumns == ["note"] && found.rows.last?[column: "note"] == "kept")
  }

  @Test(arguments: [
    ("a.jsonl", "", #"{"text": "meal"}"#, #"{"text": "in Rome", "spans": [[3, 7, "LOC"]]}"#),
    ("a.jsonl", "", #"{"text": "meal", "label": []}"#, #"{"text": "in Rome", "label": [[3, 7, "LOC"]]}"#),
    ("a.txt", "", "meal", "in [Rome](LOC)"), ("a.csv", "text\n", "meal", "in [Rome](LOC)"),
  ])
  func readsSpansThatComeLate(name: String, header: String, early: String, late: String) throws {
    let contents = header + lines(Self.count) { _ in early } + late
    let corpus = try sentences(contents, as: name)
    #expect(corpus.count == Self.count + 1 && corpus.marked.last == "in Rome/B-LOC")
    guard !early.contains("label") else { return }
    let found = try dataset(contents, as: name)
    #expect(found.kind == .taggedSentence && found.rows.count == Self.count + 1)
  }

  @Test func sortedLabelsAreRivalsToo() throws {
    let table =
      "review,category,sentiment\n" + lines(2 * Self.count) { "meal \($0),c\($0 % 3),s\($0 / Self.count)" }
    expectError("\"category\" and \"sentiment\" could each hold the label") { try texts(table) }
    #expect(try texts(table) { $0.labelColumn = "sentiment" }.labelCounts.count == 2)
  }

  @Test func stopsWhereAnotherKeyTakesOver() {
    let rows = lines(Self.count) { #"{"text": "meal \#($0)", "topic": "t\#($0 % 2)"}"# } + labeled
    expectError("a.jsonl:\(Self.count + 1)", "\"label\"", "\"topic\" so far") {
      try texts(rows, as: "a.jsonl")
    }
  }

  @Test func aLateQuoteDoesNotJoinTheRowsOfAnUnquotedTSV() throws {
    let table = lines(Self.count) { "meal \($0)\tl\($0 % 2)" } + "\"so it began\tl0\nand ended\"\tl1\n"
    #expect(try texts(table, as: "a.tsv").suffix(2).map(\.text) == ["\"so it began", "and ended\""])
  }
}
