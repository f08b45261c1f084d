import GlossaCorpora
import Testing

struct SpanColumnsTests {
  private let expected = ["Mira/B-PER left New/B-LOC York/I-LOC", "Oslo/B-LOC won", "Nothing here"]

  @Test(arguments: [
    "text,start,end,label\nMira left New York,0,4,PER\nOslo won,0,4,LOC\nMira left New York,10,18,LOC\nNothing here,,,",
    "sentence,text,begin,length,type\nMira left New York,Mira,0.0,4.0,PER\nMira left New York,New York,10.0,8.0,LOC\nOslo won,Oslo,0.0,4.0,LOC\nNothing here,,,,",
    "text,start,end,label\nMira left New York,0E+00,4.00,PER\nOslo won,0E+00,4.00,LOC\nMira left New York,1.0E+01,18.00,LOC\nNothing here,,,",
    "id;body;entity;tag;start_char;end_char\n1;Mira left New York;Mira;PER;1;4\n2;Mira left New York;New York;LOC;11;18\n3;Oslo won;Oslo;LOC;1;4\n4;Nothing here;;;;",
  ])
  func joinsTheRowsOfEachText(table: String) throws {
    let read = try sentences(table, as: "a.csv")
    #expect(read.marked == expected && read.warnings.isEmpty)
    #expect(try dataset(table, as: "a.csv").rows.map { $0.spans?.count } == [2, 1, 0])
  }

  @Test func joinsAcrossBatchesOfJSON() throws {
    let json = lines(10_000) {
      let span = $0 < 5000 ? #""start":0,"end":4,"label":"PER""# : #""start":10,"end":14,"label":"LOC""#
      return #"{"text":"Mira left Oslo \#($0 % 5000)",\#(span)}"#
    }
    let read = try sentences(json, as: "a.jsonl")
    #expect(read.count == 5000 && read.marked[4999] == "Mira/B-PER left Oslo/B-LOC 4999")
  }

  @Test func anUtteranceKeepsItsIntent() throws {
    let table =
      "text,intent,start,end,slot\nfly Oslo Rome,go,4,8,from\nfly Oslo Rome,go,9,13,to\nhi there,greet,,,"
    let read = try withFiles(["a.csv": Array(table.utf8)]) { try Corpus<Utterance>(contentsOf: $0) }
    #expect(read.map(\.answers) == [["go", "O", "B-from", "B-to"], ["greet", "O", "O"]])
  }

  @Test func warnsAClassifierAndNamesBadOffsets() throws {
    let table = "text,start,end,label\nMira left Oslo,0,4,PER\nMira left Oslo,10,14,LOC\n"
    #expect(try texts(table).warningKinds == ["span_rows"])
    let named = try dataset(table, as: "a.csv") { $0.labelColumn = "label" }
    #expect(named.rows.map(\.labels) == [["PER"], ["LOC"]] && named.warnings.isEmpty)
    expectError("a.csv:4", "whole numbers") { try sentences(table + "Oslo won,0,four,LOC", as: "a.csv") }
    let first = table.replacing("0,4", with: "n/a,4")
    expectError("a.csv:2", "whole numbers") { try dataset(first, as: "a.csv") }
  }

  @Test func takesNoTimesForOffsets() throws {
    let table =
      "text,start,end,label\ngood morning,0,1500,Ann\nhello there,1500,2900,Bo\nbye now,2900,4000,Ann"
    #expect(try texts(table).warnings.isEmpty)
    #expect(try dataset(table, as: "a.csv").rows.map(\.labels) == [["Ann"], ["Bo"], ["Ann"]])
  }
}
