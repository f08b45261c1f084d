import Glossa
import GlossaCorpora
import Testing

struct OffsetReadingTests {
  func corpus(_ rows: [(text: String, spans: String)], _ configure: Configure = { _ in }) throws -> Corpus<
    TaggedSentence
  > {
    let lines = rows.map { #"{"text": \#(JSONValue.string($0.text).text()), "entities": \#($0.spans)}"# }
    return try sentences(lines.joined(separator: "\n"), as: "data.jsonl", configure)
  }

  @Test(arguments: [
    #"[{"tag_id": "7", "tag_name": "PER", "start": 3, "end": 10}]"#,
    #"{"annotations": {"entities": [{"startOffset": 3, "endOffset": 10, "label": "PER"}]}}"#,
    #"[["PER", 3, 10]]"#, #"[["Ann Lee", 3, 10, "PER"]]"#, #"[[3, 10, "Ann Lee", "PER"]]"#,
    #"[[[3, 10], "PER"]]"#,
    #"[["PER", "Ann Lee", 3, 10]]"#, #"[["3", "10", "PER"]]"#, #"[[3, 7, "PER"]]"#, #"[[3, 9, "PER"]]"#,
    #"[[4, 10, "PER"]]"#,
    #"[{"BeginOffset": 3, "EndOffset": 10, "Type": "PER"}]"#,
    #"[{"start_idx": 3, "len": 7, "entity_type": "PER"}]"#,
    #"[{"from": 3, "to": 10, "class": "PER"}]"#,
    #"[{"entity": "Ann Lee", "type": "PER", "startIndex": 3, "endIndex": 9}]"#,
    #"[{"anfang": 3, "ende": 10, "art": "PER"}]"#, #"[{"start": 3, "end": 10, "semantics": "PER"}]"#,
    #"[{"type": "PER", "offsets": [[3, 10]], "text": ["Ann Lee"]}]"#,
    #"[{"span": {"start": 3, "end": 10}, "tag": "PER"}]"#,
    #"[{"displayName": "PER", "textExtraction": {"textSegment": {"startOffset": "3", "endOffset": "10"}}}]"#,
    #"[{"type": "labels", "value": {"start": 3, "end": 10, "labels": ["PER"]}}]"#,
    #"[{"token_start": 1, "token_end": 2, "label": "PER"}]"#, #"{"PER": [[3, 10]]}"#,
    #"{"PER": {"Ann Lee": [[3, 9]]}}"#,
    #"{"start": [3], "end": [10], "label": ["PER"]}"#, #""{'entities': [(3, 10, 'PER')]}""#,
    #"[[0, 2, "O"], [3, 6, "B-PER"], [7, 10, "L-PER"]]"#,
  ])
  func readsSpansUnderAnyNames(spans: String) throws {
    #expect(try corpus([("Hi Ann Lee from Oslo", spans)]).spans == ["Ann Lee/PER"])
  }

  @Test func findsEveryReadingOfSeededTexts() throws {
    var generator = SeededGenerator(seed: 1)
    let counters: [(Substring) -> Int] = [
      \.unicodeScalars.count, \.utf16.count, \.utf8.count, { $0.replacing("\r\n", with: "\n").utf16.count },
    ]
    for count in counters {
      for (origin, lastShift) in [(0, 0), (0, -1), (1, 0), (1, -1)] {
        let rows = (0..<8).map { _ in
          var words = ["😀", "café", "Straße\r\n", "went", "to", "привет"]
          generator.shuffle(&words)
          let start = count((words[..<4].joined(separator: " ") + " ")[...]) + origin
          let text = (words[..<4] + ["Zürich"] + words[4...]).joined(separator: " ")
          return (text: text, spans: #"[[\#(start), \#(start + count("Zürich") + lastShift), "LOC"]]"#)
        }
        #expect(try corpus(rows).spans == Array(repeating: "Zürich/LOC", count: 8))
      }
    }
  }

  @Test func keepsItsReadingWhereSomeSpansAreOffOrCutWords() throws {
    let sound = Array(repeating: (text: "to Oslo now", spans: #"[[3, 7, "LOC"]]"#), count: 3)
    #expect(try corpus(sound + [("to Oslo now", #"[[3, 6, "LOC"]]"#)]).spans.last == "Osl/LOC")
    let particles = [
      ("서울에 간다", #"[[0, 2, "LOC"]]"#), ("부산에서 왔다", #"[[0, 2, "LOC"]]"#), ("대구는 덥다", #"[[0, 2, "LOC"]]"#),
    ]
    #expect(try corpus(particles).spans == ["서울/LOC", "부산/LOC", "대구/LOC"])
    #expect(try corpus([("to Oslo", #"[[3, 6, "LOC"]]"#)]) { $0.spanEnd = .exclusive }.spans == ["Osl/LOC"])
  }

  @Test func settlesTheUnitByALateEmoji() throws {
    let plain = Array(repeating: (text: "to Oslo now", spans: #"[[3, 7, "LOC"]]"#), count: 5000)
    let corpus = try corpus(plain + [("😀😀 to Rome now", #"[[8, 12, "LOC"]]"#)])
    #expect(corpus.spans.last == "Rome/LOC" && corpus.summary.contains("offsets in UTF-16"))
  }

  @Test func readsOffsetsThatCountTokens() throws {
    let json = """
      {"tokens": ["Mira", "Olsen", "left", "Bergen"], "entities": [{"type": "PER", "start": 0, "end": 2}, {"type": "LOC", "start": 3, "end": 4}]}
      """
    let corpus = try sentences(json, as: "data.jsonl")
    #expect(corpus.spans == ["Mira Olsen/PER", "Bergen/LOC"] && corpus.summary.contains("offsets in words"))
  }

  @Test func keepsLabelsThatOnlyLookPrefixed() throws {
    #expect(
      try corpus([("S1 and U2", #"[[0, 2, "S-Bahn"], [7, 9, "U-Bahn"]]"#)]).marked == [
        "S1/B-S-Bahn and U2/B-U-Bahn"
      ])
  }

  @Test func reportsSpansWithoutOffsetsOrLabel() throws {
    let corpus = try corpus([
      (
        "to Oslo",
        #"[{"start": 3, "end": 7, "type": "LOC"}, {"entity": "intent"}, {"start": 0, "end": 2, "label": []}]"#
      )
    ])
    #expect(
      corpus.spans == ["Oslo/LOC"]
        && corpus.warnings.map { "\($0.kind) \($0.count)" } == ["incomplete_span 2"])
  }

  @Test func takesNoOtherListsForSpans() throws {
    let json =
      #"{"text": "so good", "label": "pos", "votes": [{"up": 0, "down": 2, "by": "x"}], "media": [{"type": "photo", "indices": [0, 2]}], "relations": [{"from_id": 0, "to_id": 2, "type": "x"}], "tokens": [{"text": "so", "start": 0, "end": 2}]}"#
    let dataset = try withFiles(["a.jsonl": Array(json.utf8)]) { try Dataset(contentsOf: [$0]) }
    #expect(dataset.rows[0].spans == nil && dataset.rows[0].labels == ["pos"])
  }

  @Test func readsAStartThatGoogleLeavesOut() throws {
    #expect(
      try corpus([("Ann left", #"[{"display_name": "PER", "text_segment": {"end_offset": 3}}]"#)]).spans == [
        "Ann/PER"
      ])
  }

  @Test func readsNestedSpansOnceTheOuterOneIsExcluded() throws {
    let corpus = try corpus([("Oslo to Rome", #"[[0, 12, "trip"], [0, 4, "from"], [8, 12, "to"]]"#)]) {
      $0.excludedLabels = ["trip"]
    }
    #expect(corpus.spans == ["Oslo/from", "Rome/to"] && corpus.warnings.isEmpty)
  }

  @Test(arguments: [
    #"[{"start_pos": 1, "end_pos": 3, "label_type": "LOC"}]"#,
    #"[{"start": 1, "end": 2, "label": "LOC", "value": "北京"}]"#,
    #"[{"start_idx": 1, "end_idx": 2, "type": "LOC", "entity": "北京"}]"#, #"[["北京", 1, 2, "LOC"]]"#,
  ])
  func placesSpansWhereWordsHaveNoEdges(spans: String) throws {
    #expect(try corpus([("去北京玩", spans)]).spans == ["北 京/LOC"])
  }
}
