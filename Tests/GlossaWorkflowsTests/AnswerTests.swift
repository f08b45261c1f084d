import GlossaTestSupport
import GlossaWorkflows
import Testing

struct AnswerTests {
  private let desk: Desk

  init() throws { desk = try Desk() }

  @Test func aStreamAndAFileHoldTheSameJSON() throws {
    var request = PredictionRequest(model: try desk.classifier(), input: .data(desk["test.csv"]))
    request.explains = true
    let answers = try request.allAnswers()
    #expect(answers.map { $0.answer.classification?.prediction.label } == ["fruit", "tool", "tool", "fruit"])
    #expect(try request.lines(as: .json) == answers.map(\.json))
    #expect(try answers[0].parsed["explanation"]?["rival"] == "tool")
  }

  @Test func everyRowGetsOneAnswer() throws {
    try desk.folder.write(
      "rows.jsonl", #"{"text":"Ann left"}\#n{"text":""}\#n{"text": oops\#n{"text":null}\#n{"text":"I left"}"#)
    try desk.folder.write("vectors.txt", "ann 1 0\nleft 0 1\n")
    var input = TextInput.data(desk["rows.jsonl"])
    input.reading.skipsBadRows = true
    let requests: [any AnswerRequest] = [
      PredictionRequest(model: try desk.classifier(), input: input),
      PredictionRequest(model: try desk.tagger(), input: input),
      PredictionRequest(model: "builtin:lemma", input: input), AnalysisRequest(input: input),
      TokenizationRequest(input: input), EmbeddingRequest(input: input, embedding: desk["vectors.txt"]),
    ]
    for request in requests {
      let lines = try request.lines(as: .json).map { try JSONValue(parsing: $0) }
      #expect(lines.map { $0["error"] != nil } == [false, false, true, false, false])
      #expect(try request.lines(as: .csv).count { $0.hasPrefix(",") || $0.hasPrefix("\"\"") } == 3)
    }
  }

  @Test func aTableHasTheColumnsThatFirstAppearLate() throws {
    let rows = (0..<40_000).map { #"{"text":"row number \#($0) of this long file"}"# }
    try desk.folder.write(
      "late.jsonl", rows.joined(separator: "\n") + "\n" + #"{"text":"last","note":"kept"}"#)
    let request = TokenizationRequest(input: .data(desk["late.jsonl"]), unit: .paragraph)
    let lines = try request.lines(as: .csv, in: desk.context)
    #expect(lines.first == "text,note,token,start,end" && lines.last == "last,kept,last,0,4")
    #expect(desk.warningKinds.isEmpty)
  }

  @Test func aLongTextIsAnsweredInPartsAsItWouldBeWhole() throws {
    let text = String(
      repeating: "Señora, I met <b>Ann</b>. Ann left." + String(repeating: " ", count: 100), count: 2500)
    let request = PredictionRequest(model: try desk.tagger(), input: .texts([text]))
    var blockCount = 0
    var bytes: [UInt8] = []
    let destination = Destination.stream { block in
      bytes += block
      blockCount += 1
    }
    try request.write(to: destination, as: .json)
    let written = try JSONValue(parsing: bytes)
    let whole = try WordTagger(contentsOf: URL(filePath: request.model)).prediction(for: text, markup: .html)
    var offsets = CodePointOffsets(in: text)
    #expect(blockCount > 10 && whole.spans.count >= 5000)
    #expect(written["tokens"]?.array?.map { $0["tag"]?.string } == whole.tokens.map(\.tag))
    #expect(
      written["spans"]?.array?.map { $0["end"]?.integer }
        == whole.spans.map { offsets.offset($0.range.upperBound) })
    #expect(try request.allAnswers().first?.answer.tagging?.prediction.spans == whole.spans)
  }

  @Test func aSearchGivesOnlyTheRowsThatMatch() throws {
    var request = SearchRequest(query: "sing", input: .texts(["They left early.", "She sang well."]))
    request.languages.language = "en"
    #expect(try request.allAnswers().map(\.answer.number) == [2])
  }

  @Test(arguments: [
    ("money -cheap", true), ("money AND cheap", true), ("sing*", true), (#""money back"#, true),
    ("sci-fi and -5", false), (#""money AND -cheap*""#, false),
  ])
  func aSearchWarnsOfOperatorsThatItLacks(query: String, warns: Bool) throws {
    _ = try SearchRequest(query: query, input: .texts(["Cheap, and my money back."])).answers(
      in: desk.context)
    #expect(desk.warningKinds == (warns ? ["search_operator"] : []))
  }

  @Test func groupsCountTheirRows() throws {
    var request = AnalysisRequest(input: .data(desk["test.csv"]))
    request.languages.language = "en"
    let result = try request.groups(by: .column("label"))
    #expect(
      Dictionary(uniqueKeysWithValues: result.groups.map { ($0.name, $0.count) }) == ["fruit": 1, "tool": 3])
    #expect(try result.parsed["row_count"]?.integer == 4)
  }
}
