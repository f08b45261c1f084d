import GlossaCorpora
import Testing

struct TableReaderTests {
  static let clean = [
    "pos: Great food, kind staff", "neg: It's cold", "pos: Best in town", "neg: Never again here",
  ]

  @Test(arguments: [
    "text,label\n\"Great food, kind staff\",pos\nIt's cold,neg\nBest in town,pos\nNever again here,neg\n",
    "Class;Review\r\npos;Great food, kind staff\r\nneg;It's cold\r\npos;Best in town\r\nneg;Never again here",
    "Great food, kind staff\tpos\rIt's cold\tneg\rBest in town\tpos\rNever again here\tneg\r",
    "pos|Great food, kind staff\nneg|It's cold\npos|Best in town\nneg|Never again here\n",
    "'text','label'\n'Great food, kind staff','pos'\n'It''s cold','neg'\n'Best in town','pos'\n'Never again here','neg'\n",
    "'Great food, kind staff',pos\n'It\\'s cold',neg\n'Best in town',pos\n'Never again here',neg\n",
    "Our reviews\n\n,TEXT ,Label,\n,\"Great food, kind staff\",pos,\n,,,\n,It's cold,neg,\n,Best in town,pos,\n,Never again here,neg,\n,,,\n",
    "Exported,2024\nSource,till\nid, text, label\n1, \"Great food, kind staff\", pos\n2, It's cold, neg\n3, Best in town, pos\n4, Never again here, neg\n",
    "sep=;\ntext;label\nGreat food, kind staff;pos\nIt's cold;neg\nBest in town;pos\nNever again here;neg\n",
    "| text | label |\n|---|---|\n| Great food, kind staff | pos |\n| It's cold | neg |\n| Best in town | pos |\n| Never again here | neg |\n",
    "```csv\ntext,label\n\"Great food, kind staff\",pos\nIt's cold,neg\nBest in town,pos\nNever again here,neg\n```\n",
  ])
  func readsTheSameTableHoweverItIsSaved(table: String) throws {
    for name in ["data.csv", "data.txt"] {
      let corpus = try texts(table, as: name)
      #expect(corpus.pairs == Self.clean)
      #expect(corpus.warnings == [])
    }
  }

  @Test(arguments: [
    "text,label\nGreat food, kind staff,pos\nIt's cold,neg\nBest in town,pos\nNever again here,neg\n",
    "Great food, kind staff,pos\nIt's cold,neg\nBest in town,pos\nNever again here,neg\n",
    "v1,v2,,\npos,Great food, kind staff,\nneg,It's cold,,\npos,Best in town,,\nneg,Never again here,,\n",
    "text,label,note\nGreat food, kind staff,pos,\nIt's cold,neg,\nBest in town,pos,\nNever again here,neg,\n",
  ])
  func joinsTextThatSpills(table: String) throws {
    let corpus = try texts(table)
    #expect(corpus.pairs == Self.clean)
    #expect(corpus.warningKinds.contains("spilled_text"))
  }

  @Test(arguments: [
    "Good, really,pos\nBad, sadly,neg\nYes, yes, yes,pos\n",
    "pos,Good, really\nneg,Bad, sadly\npos,Yes, yes, yes\n",
  ])
  func joinsTextEvenIfEveryRowSpills(table: String) throws {
    #expect(try texts(table).pairs == ["pos: Good, really", "neg: Bad, sadly", "pos: Yes, yes, yes"])
  }

  @Test func tellsARemarkFromSpilledText() throws {
    let corpus = try texts("text,label,\nGood one,pos,ask Sam\nBad one,neg,\nFine one,pos,\n")
    #expect(corpus.pairs == ["pos: Good one", "neg: Bad one", "pos: Fine one"])
    #expect(corpus.warningKinds == ["stray_cells"])
  }

  @Test func keepsLineBreaksAndQuotesInCells() throws {
    let corpus = try texts(
      "text,label\n\"one\r\ntwo \"\"2\"\"\",a\n\"Great\" film,b\n\"He said \"no\" twice\",a\n")
    #expect(corpus.pairs == ["a: one\r\ntwo \"2\"", "b: \"Great\" film", "a: He said \"no\" twice"])
    #expect(corpus.locations.map(\.line) == [2, 4, 5])
  }

  @Test func quotesInAnUnquotedTSVDoNotJoinRows() throws {
    let corpus = try texts(
      "\"so it began\tpos\nnothing much\tneg\nand it ended\"\tpos\nthe rest\tneg\n", as: "data.tsv")
    #expect(corpus.map(\.text) == ["\"so it began", "nothing much", "and it ended\"", "the rest"])
  }

  @Test func warnsOfAQuoteThatSwallowsRows() throws {
    let corpus = try texts("text,label\n\"so it began,pos\nand it ended\",neg\n\"a, b\",pos\nc d,neg\n")
    #expect(corpus.warningKinds == ["swallowed_rows"])
  }

  @Test(arguments: ["\"never closed,neg", "too,many,cells"])
  func aDamagedRowStopsOrIsCounted(row: String) throws {
    let table = "text,label\nfirst one,pos\n\(row)\n\"third, quoted\",pos\nfourth one,neg\n"
    expectError("data.csv:3", "`skipsBadRows`") { try texts(table) }
    let corpus = try texts(table) { $0.skipsBadRows = true }
    #expect(corpus.map(\.text) == ["first one", "third, quoted", "fourth one"])
    #expect(corpus.warnings.map { [$0.count, $0.occurrences[0].location.line] } == [[1, 3]])
  }

  @Test func locatesRowsWithNoTextOrNoLabel() throws {
    let corpus = try texts("text,label\ngood one,pos\n,neg\nno label here\nbad one,neg\n")
    #expect(corpus.count == 2)
    #expect(
      corpus.warnings.map { "\($0.kind) \($0.occurrences[0].location.line ?? 0)" } == [
        "missing_text 3", "missing_label 4",
      ])
  }

  @Test func leavesOutRepeatedHeadersAndTotals() throws {
    let corpus = try texts("text,stars\ngood one,5\ntext,stars\nbad one,1\nTotal,6\n")
    #expect(corpus.pairs == ["5: good one", "1: bad one"])
    #expect(corpus.warningKinds == ["repeated_header", "total_row"])
  }

  @Test func aLabelThatIsAColumnNameIsNoHeader() throws {
    #expect(
      try texts("Who is it,question\nIt is me,comment\nWhy not,question\nNo reason,comment\n").count == 4)
  }

  @Test func aDoubtfulHeaderCanBeOverruled() throws {
    let table = "Hello,greeting\nSee you soon,farewell\nBye for now,farewell\nSo long then,farewell\n"
    #expect(try texts(table).warningKinds == ["doubtful_header"])
    #expect(try texts(table) { $0.hasHeader = false }.count == 4)
  }

  @Test func rowsThatCrossBlocksAreWhole() throws {
    let text = String(repeating: "é, \"x\"\r\n", count: 3000)
    let row = "\"\(text.replacing("\"", with: "\"\""))\",a\r\n"
    let corpus = try texts("text,label\r\n" + String(repeating: row, count: 40))
    #expect(corpus.count == 40 && corpus.allSatisfy { $0.text.utf8.elementsEqual(text.utf8) })
    #expect(corpus.locations.last?.line == 2 + 39 * 3001)
  }

  @Test(arguments: [
    "Sentence #,Word,Tag\n1,Ann,B-PER\n,runs,O\n2,Bob,B-PER\n", "token,tag\nAnn,B-PER\nruns,O\n\nBob,B-PER\n",
    "tokens,tags\n\"['Ann', \"\"runs\"\"]\",\"['B-PER', 'O']\"\n['Bob'],['B-PER']\n",
    "tokens,tags\nAnn runs,B-PER O\nBob,B-PER\n",
    "id,text\n1,[Ann](PER) runs\n2,[Bob](PER)\n",
  ])
  func readsTaggedSentences(table: String) throws {
    #expect(try sentences(table, as: "data.csv").marked == ["Ann/B-PER runs", "Bob/B-PER"])
  }
}
