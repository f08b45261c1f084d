import GlossaCorpora
import Testing

struct GroupColumnTests {
  let table =
    "customerId,text,kind,label_id\n"
    + (0..<24).map { "c\($0 / 3),message number \($0),\($0 % 2 == 0 ? "a" : "b"),\($0 % 6)\n" }.joined()

  @Test func givesEachExampleItsGroup() throws {
    let corpus = try texts("who,text,mood\nann,good food,up\nann,bad soup,down\n,fine wine,up\n") {
      $0.groupColumn = "WHO"
    }
    #expect(corpus.map(\.group) == ["ann", "ann", nil] && corpus.map(\.label) == ["up", "down", "up"])
    #expect(corpus.map { LabeledText($0.row) } == corpus.examples)
    let tagged = try sentences(#"{"tokens": ["Ann"], "tags": ["B-PER"], "doc": 7}"#, as: "a.jsonl") {
      $0.groupColumn = "doc"
    }
    #expect(tagged.map(\.group) == ["7"])
  }

  @Test func refusesAColumnThatIsNotThere() {
    expectError("\"thread\"", "\"customerId\"") { try texts(table) { $0.groupColumn = "thread" } }
    expectError("`groupColumn`") { try texts("__label__a hello", as: "a.txt") { $0.groupColumn = "thread" } }
  }

  @Test func suggestsAnIDThatRepeats() throws {
    let dataset = try withFiles(["a.csv": Array(table.utf8)]) {
      try Dataset(contentsOf: [$0], options: options { $0.labelColumn = "kind" })
    }
    #expect(dataset.groupCandidates.map(\.column) == ["customerId"])
    #expect(dataset.groupCandidates.first?.groupCount == 8)
  }
}
