import GlossaTestSupport
import GlossaWorkflows
import Testing

/// The labels are the user's work.
struct LabelingStoreTests {
  @Test func answersAreOnDiskAtOnceAndASessionResumes() throws {
    let desk = try LabelingDesk()
    let session = try desk.open(labels: ["b", "a", "unused"])
    session.waitForModel()
    let first = try session.answer("a")
    let second = try session.answer("new", "b")
    let skipped = try #require(try session.next())
    try session.skip(skipped.row)
    #expect(try session.next()?.suggestion.labels.count == 3)
    let expected = [
      LabeledText(text: first.text, label: "a", id: first.id),
      LabeledText(text: second.text, labels: ["new", "b"], id: second.id),
    ]
    #expect(try desk.examples() == expected)

    let resumed = try desk.open()
    #expect(resumed.progress.labels.map(\.name) == ["b", "a", "unused", "new"])
    #expect(resumed.progress.labels.map(\.count) == [1, 1, 0, 1])
    for _ in 3..<desk.texts.count { #expect(try resumed.answer("a").row != skipped.row) }
    #expect(try resumed.next() == nil)
    try resumed.restoreSkipped()
    #expect(try resumed.answer("a").row == skipped.row)
    #expect(try desk.examples().map(\.text).sorted() == desk.texts.sorted())
  }

  @Test func undoingTakesBackOneLineAndKeepsEveryOtherByte() throws {
    let desk = try LabelingDesk()
    let own =
      "\u{FEFF}{ \"text\": \"elsewhere\", \"labels\": [7], \"note\": 1.50 }\r\n\r\n{\"text\":\"x\",\"labels\":[\"a\"]}"
    try desk.folder.write("labels.jsonl", own)
    let session = try desk.open()
    let wrong = try session.answer("a")
    let right = try session.answer("7")
    #expect(try session.undo(wrong.row) == Annotation(labels: ["a"]))
    #expect(try session.next()?.row == wrong.row)
    let line = #"{"id":"t\#(right.row)","text":"\#(right.text)","labels":["7"]}"#
    #expect(try Data(contentsOf: desk.folder["labels.jsonl"]) == Data("\(own)\n\(line)\n".utf8))
  }

  @Test func twoTabsAndTwoProcessesLoseNothing() throws {
    let desk = try LabelingDesk(texts: Themes.texts(count: 40))
    let sessions = try [desk.open(), desk.open()]
    #expect(try sessions[0].next(for: "one tab")?.row != sessions[0].next(for: "another")?.row)
    try withThreadLimit(2) {
      try Parallel.forEach(2) { side in
        for row in stride(from: side, to: 40, by: 2) {
          try sessions[side].record(Annotation(labels: ["a"]), for: row)
          if row < 20 { try sessions[side].undo(row) }
        }
      }
    }
    #expect(try desk.examples().map(\.text).sorted() == desk.texts[20...].sorted())

    try sessions[0].record(Annotation(labels: ["a"]), for: 39)
    #expect(throws: LabelingSession.Conflict.self) {
      try sessions[0].record(Annotation(labels: ["b"]), for: 39)
    }
    try sessions[0].record(Annotation(labels: ["b"]), for: 39, replacing: true)
    // Taking back a skip must not take another's answer with it.
    try sessions[1].skip(39)
    #expect(try sessions[1].undo(39) == nil)
    #expect(try desk.examples().filter { $0.id == "t39" }.map(\.label) == ["b"])
  }

  @Test func aNewFileStartsWithTheLabelsThatPartOfTheDataHas() throws {
    let desk = try LabelingDesk()
    let rows = [
      #"{"text":"fig","label":"fruit"}"#, #"{"text":"saw","label":""}"#, #"{"text":"owl","label":"bird"}"#,
    ]
    try desk.folder.write("pool.jsonl", rows.joined(separator: "\n"))
    #expect(try desk.open().answer("tool").text == "saw")
    #expect(try desk.open().next() == nil)
    #expect(try desk.examples().map(\.label) == ["fruit", "bird", "tool"])
  }

  @Test func aFileThatIsMovedAwayIsMissed() throws {
    let desk = try LabelingDesk()
    let session = try desk.open()
    for _ in 0..<3 { try session.answer("a") }
    try FileManager.default.moveItem(at: desk.folder["labels.jsonl"], to: desk.folder["moved.jsonl"])
    let item = try session.answer("b")
    #expect(try desk.examples().map(\.text) == [item.text])
    #expect(desk.warnings.withLock { $0.contains("answers_gone") })
  }

  @Test func aLineThatWasCutShortIsRemovedWithAWarning() throws {
    let desk = try LabelingDesk()
    try desk.folder.write("labels.jsonl", "{\"text\":\"kept\",\"label\":\"a\"}\n{\"id\":\"t1\",\"te")
    let item = try desk.open().answer("b")
    #expect(try desk.examples().map(\.text) == ["kept", item.text])
    #expect(desk.warnings.withLock { $0.contains("unfinished_line") })
  }

  @Test(arguments: [
    ("{\"text\":\"a\",\"label\":b} ", 1), ("text,label\nripe,fruit", 1),
    ("{\"text\":\"a\",\"label\":\"b\"}\n{\"text\":\n{}\n", 2),
    ("{\"text\":\"a\",\"spans\":[]}\n", 1), ("\n{\"sentence\":\"a\",\"label\":\"b\"}", 2),
  ])
  func anotherKindOfFileIsLeftAlone(contents: String, line: Int) throws {
    let desk = try LabelingDesk()
    try desk.folder.write("labels.jsonl", contents)
    #expect(#expect(throws: GlossaError.self) { try desk.open() }?.line == line)
    #expect(try desk.folder.read("labels.jsonl") == contents)
  }

  @Test(arguments: ["pool.jsonl", "labels.csv", "missing/labels.jsonl", ""])
  func anOutputThatCannotKeepAnswersIsRefused(name: String) throws {
    let desk = try LabelingDesk()
    let request = LabelingRequest(
      data: [desk.folder["pool.jsonl"].path], output: desk.folder[name].path)
    #expect(throws: GlossaError.self) { try request.open() }
    #expect(try desk.folder.names().sorted() == ["pool.jsonl", "vectors.txt"])
  }

  @Test func spansCountCodePointsAndTrainingReadsThemBack() throws {
    let desk = try LabelingDesk(texts: ["👨‍👩‍👧 cafe\u{301}\r\nשלום דנה owl", "fig"])
    let session = try desk.open(kind: .taggedSentence)
    func record(_ spans: String, for row: Int) throws {
      try session.record(
        session.annotation(JSONValue(parsing: "{\"spans\": [\(spans)]}"), for: row), for: row)
    }
    for faulty in [
      #"{"start":1,"end":4,"label":"A"}"#,
      #"{"start":0,"end":2,"label":"A"},{"start":1,"end":3,"label":"A"}"#,
    ] {
      #expect(throws: GlossaError.self) { try record(faulty, for: 1) }
    }
    try record(#"{"start":22,"end":25,"label":"BIRD"},{"start":18,"end":21,"label":"PER"}"#, for: 0)
    try record("", for: 1)
    let sentences = try Corpus<TaggedSentence>(contentsOf: desk.folder["labels.jsonl"])
    let tagged = sentences.flatMap { zip($0.tokens, $0.tags) }.filter { $1 != "O" }.map { "\($0) \($1)" }
    #expect(tagged == ["דנה B-PER", "owl B-BIRD"])
    #expect(sentences.last?.tags == ["O"])
  }
}
