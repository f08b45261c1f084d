import GlossaCorpora
import Testing

struct OffsetSpanTests {
  @Test(arguments: [
    ("doccano", #"{"text": "Hi Ann Lee", "label": [[3, 10, "PER"]]}"#),
    (
      "doccano",
      #"{"text": "Hi Ann Lee", "entities": [{"id": 0, "start_offset": 3, "end_offset": 10, "label": "PER"}]}"#
    ),
    ("spaCy", #"[["Hi Ann Lee", {"entities": [[3, 10, "PER"]]}]]"#),
    (
      "Prodigy",
      #"{"text": "Hi Ann Lee", "_task_hash": 1, "tokens": [{"text": "Hi"}], "spans": [{"start": 3, "end": 10, "label": "PER"}]}"#
    ),
    (
      "Label Studio",
      #"[{"data": {"text": "Hi Ann Lee"}, "annotations": [{"result": [{"value": {"start": 3, "end": 10, "labels": ["PER"]}}]}]}]"#
    ),
  ])
  func readsEachToolsExport(tool: String, json: String) throws {
    let corpus = try sentences(json, as: "data.json")
    #expect(corpus.marked == ["Hi Ann/B-PER Lee/I-PER"] && corpus.summary.contains(tool))
    #expect(corpus[0].text == "Hi Ann Lee" && corpus[0].tokenRanges == [0..<2, 3..<6, 7..<10])
  }

  func corpus(_ text: String, _ spans: String, _ configure: Configure = { _ in }) throws -> Corpus<
    TaggedSentence
  > {
    try sentences(#"{"text": "\#(text)", "spans": \#(spans)}"#, as: "data.jsonl", configure)
  }

  @Test(arguments: [
    #"[[7, 10, "PER"]]"#, #"[[9, 12, "PER"]]"#, #"[{"start": 9, "end": 12, "label": "PER", "text": "Ann"}]"#,
  ])
  func detectsWhatOffsetsCount(spans: String) throws {
    let corpus = try corpus("😀😀 Hey Ann and all", spans)
    #expect(corpus.marked == ["😀 😀 Hey Ann/B-PER and all"] && corpus.warnings.isEmpty)
  }

  @Test func saysWhenBothUnitsFit() throws {
    #expect(try corpus("😀我在北京住", #"[[3, 5, "LOC"]]"#).warningKinds == ["doubtful_offsets"])
    #expect(
      try corpus("😀我在北京住", #"[[4, 6, "LOC"]]"#) { $0.offsetUnit = .utf16 }.marked == [
        "😀 我 在 北/B-LOC 京/I-LOC 住"
      ])
  }

  @Test func listsWhatItChanges() throws {
    let corpus = try corpus(
      "Ann's New York trip ", #"[[0, 3, "PER"], [6, 9, "X"], [5, 14, "LOC"], [19, 20, "X"]]"#)
    #expect(corpus.marked == ["Ann/B-PER 's New/B-LOC York/I-LOC trip"])
    #expect(corpus.warningKinds == ["trimmed_span", "empty_span", "overlapping_span", "split_token"])
  }

  @Test(arguments: [#"[[2, 9, "X"]]"#, #"[[-1, 2, "X"]]"#, #"[[2, 1, "X"]]"#, #"[[0, 1, "X"], 7]"#])
  func refusesSpansThatDoNotFit(spans: String) {
    expectError("data.jsonl:1", "span") { try corpus("abc", spans) }
  }

  @Test func leavesOutRejectedAndUnannotatedTasks() throws {
    let prodigy = ["accept", "reject"].map { #"{"text": "Ann", "spans": [[0, 3, "X"]], "answer": "\#($0)"}"# }
      .joined(separator: "\n")
    #expect(try sentences(prodigy, as: "data.jsonl").warningKinds == ["rejected_task"])
    let studio =
      #"[{"data": {"text": "a"}, "annotations": []}, {"data": {"text": "b"}, "annotations": [{"result": [{"value": {"choices": ["x"]}}]}]}]"#
    let corpus = try texts(studio, as: "data.json")
    #expect(corpus.pairs == ["x: b"] && corpus.warningKinds == ["unannotated_task"])
  }

  /// The offsets count a space before the comma and before the full stop, where the text has none.
  @Test(arguments: [0, 1])
  func followsTokensWhoseOffsetsHaveDrifted(pastLast: Int) throws {
    let tokens = [("Hi", 0), (",", 3), ("Ann", 5), ("Lee", 9), (".", 13)].map {
      #"{"text": "\#($0)", "start": \#($1), "end": \#($1 + $0.count)}"#
    }
    let span = #"{"start": 5, "end": 12, "token_start": 2, "token_end": \#(3 + pastLast), "label": "PER"}"#
    func read(_ text: String, _ configure: Configure = { _ in }) throws -> Corpus<TaggedSentence> {
      let row = #"{"text": "\#(text)", "tokens": [\#(tokens.joined(separator: ","))], "spans": [\#(span)]}"#
      return try sentences(row, as: "a.jsonl", configure)
    }
    let drifted = try read("Hi, Ann Lee.")
    #expect(drifted.spans == ["Ann Lee/PER"])
    let exact = try read("Hi , Ann Lee .")
    #expect(exact.spans == ["Ann Lee/PER"] && exact.warningKinds.isEmpty)
    let spaced = try read("Hi,      Ann Lee.")
    #expect(spaced.spans == ["Ann Lee/PER"] && spaced.warningKinds == ["drifted_span"])
    #expect(try read("Hi, Ann Lee.") { $0.spanEnd = .exclusive }.spans == ["nn Lee ./PER"])
  }
}
