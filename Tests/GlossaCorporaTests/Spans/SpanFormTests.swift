import GlossaCorpora
import Testing

struct SpanFormTests {
  @Test func findsSpansByTheirText() throws {
    let json = """
      {"text": "Oslofjord, Oslo or Oslo", "entities": [{"text": "Oslo", "type": "A"}, {"entity": "Oslo", "type": "B"}, {"text": "Rome", "type": "A"}]}
      {"text": "two by two", "entities": [{"entityType": "C", "matchText": "two", "matchIndex": 1}]}
      """
    let corpus = try sentences(json, as: "a.jsonl")
    #expect(corpus.marked == ["Oslofjord , Oslo/B-A or Oslo/B-B", "two by two/B-C"])
    #expect(corpus.warningKinds == ["unfound_span"])
  }

  @Test func readsSpansPackedInACell() throws {
    let table = "go\t3:7:city,8:11:time\tto Oslo now\nhi\t\thello to you\ngo\t4:8:city\tfor Rome today"
    #expect(try sentences(table, as: "a.tsv").spans == ["Oslo/city", "now/time", "Rome/city"])
    #expect(try sentences(table + "\n" + table + "\nstop\t\tthat is all", as: "a.tsv").count == 7)
    #expect(try texts(table, as: "a.tsv").pairs[1] == "hi: hello to you")
  }

  @Test func countsPunctuationAsWords() throws {
    let row =
      #"{"text": "the u-bahn to Rome?", "entities": [{"entity": "A", "start": 1, "stop": 3, "text": "u-bahn"}, {"entity": "B", "start": 5, "stop": 5, "text": "Rome"}]}"#
    let corpus = try sentences([row, row, row].joined(separator: "\n"), as: "a.jsonl")
    #expect(corpus.spans.count == 6 && corpus.spans[1] == "Rome/B" && corpus.summary.contains("punctuation"))
  }

  @Test func readsSpansInBraces() throws {
    let corpus = try sentences("to {New York|city|goal} {now|time}\nas {it} is", as: "a.txt")
    #expect(corpus.spans == ["New York/city", "now/time"] && corpus[1].text == "as {it} is")
    #expect(corpus.warningKinds == ["entity_role"])
  }

  @Test func readsDialogflowsPhrasesWithoutTheirAgent() throws {
    let phrases = #"[{"data": [{"text": "to "}, {"text": "Oslo", "meta": "@city"}], "isTemplate": false}]"#
    #expect(try texts(phrases, as: "Go_usersays_en.json").pairs == ["Go: to Oslo"])
    #expect(try sentences(files: ["Go_usersays_en.json": phrases, "Go.json": "{}"]).spans == ["Oslo/city"])
  }
}
