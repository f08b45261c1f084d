import GlossaCorpora
import Testing

struct JSONRowsTests {
  @Test(arguments: [
    #"[{"text": "a b", "label": "x"}, {"label": "y", "text": "c d", "more": {"n": 1}}]"#,
    #"{"text": "a b", "label": "x"}"# + "\r\n\n" + #"{"TEXT": "c d", "label": ["y"]}"#,
    "{\n \"text\": \"a b\",\n \"label\": \"x\"\n}\n{\n \"text\": \"c d\",\n \"label\": \"y\"\n}",
    #"{"description": "set", "tools": [{"n": 1}], "data": [{"sentence": "a b", "class": "x"}, {"sentence": "c d", "class": "y"}]}"#,
    #"{"result": {"rows": [{"row": {"text": "a b", "label": "x"}}, {"row": {"text": "c d", "label": "y"}}]}}"#,
    #"{"x": ["a b"], "y": ["c d"]}"#, #"{"data": {"x": ["a b"], "y": ["c d"]}}"#,
    #"{"text": ["a b", "c d"], "label": ["x", "y"]}"#,
    #"{"text": {"0": "a b", "1": "c d"}, "label": {"0": "x", "1": "y"}}"#,
    #"{"columns": ["text", "label"], "data": [["a b", "x"], ["c d", "y"]]}"#,
    #"{"k1": {"text": "a b", "label": "x"}, "k2": {"text": "c d", "label": "y"}}"#,
    #"[["a b", "x"], ["c d", "y"]]"#,
    #"[["a b", {"cats": {"x": 1.0, "y": 0.0}}], ["c d", {"cats": {"x": false, "y": true}}]]"#,
    #"{"test": [["e f", "x"]], "train": [["a b", "x"], ["c d", "y"]]}"#,
  ])
  func findsTheRowsInAnyShape(json: String) throws {
    for name in ["data.json", "data.jsonl", "data"] {
      #expect(try texts(json, as: name).pairs == ["x: a b", "y: c d"])
    }
  }

  @Test func readsASingleObjectAndLabelsOfAnyType() throws {
    #expect(try texts(#"{"text": "a b", "label": true}"#, as: "data.json").pairs == ["true: a b"])
    #expect(
      try texts(#"[{"text": "a", "label": 0}, {"text": "b", "label": [1, 2]}]"#, as: "data.json").pairs == [
        "0: a", "1+2: b",
      ])
  }

  @Test func aKeyThatIsNoLabelIsNotTakenForOne() {
    let json = #"[{"movie": "The Long Walk", "text": "a b"}, {"movie": "The Long Walk", "text": "c d"}]"#
    expectError("no column holds labels", "\"movie\"") { try texts(json, as: "data.json") }
  }

  @Test func namesTheLineAndTheCauseOfBrokenJSON() {
    expectError("data.json:3", "trailing comma") { try texts("[\n{\"text\": \"a\"},\n]", as: "data.json") }
    expectError("data.json:1", "comment") { try texts("// notes\n[]", as: "data.json") }
    expectError("data.jsonl:1", "broken JSON") {
      try texts("{\"text\": \"a\n{\"text\": \"b\", \"label\": 1}\n", as: "data.jsonl")
    }
    expectError("deeper than 128") { try texts(String(repeating: "[", count: 5000), as: "data.json") }
  }

  @Test(arguments: [
    #"[{"tokens": ["Ann", "runs"], "tags": ["B-PER", "O"]}]"#,
    #"{"tokens": ["Ann", "runs"], "labels": ["B-PER", "O"], "label": "x"}"#,
    #"[{"a": ["Ann", "runs"], "b": ["B-PER", "O"]}]"#, #"[[["Ann", "B-PER"], ["runs", "O"]]]"#,
    #"[{"id": 1, "tokens": ["Ann", "runs"], "pos_tags": ["N", "V"], "ner_tags": ["B-PER", "O"]}]"#,
  ])
  func readsTokensAndTags(json: String) throws {
    #expect(try sentences(json, as: "data.json").marked == ["Ann/B-PER runs"])
  }

  @Test func namesTheRecordWhoseCountsDiffer() {
    let json =
      "[\n" + #"{"tokens": ["a"], "tags": ["O"]},"# + "\n" + #"{"tokens": ["Ann", "runs"], "tags": ["O"]}]"#
    expectError("data.json:3", "record 2", "\"Ann runs\"", "2 tokens but 1 tag") {
      try sentences(json, as: "data.json")
    }
  }
}
