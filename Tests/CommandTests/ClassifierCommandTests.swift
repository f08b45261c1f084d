import Glossa
import Testing

struct ClassifierCommandTests {
  private let glossa: CommandRunner

  init() throws {
    glossa = try CommandRunner()
    let rows = (0..<20).map {
      "r\($0),\($0 % 2 == 0 ? "good fine" : "bad poor") thing \($0),\($0 % 2 == 0 ? "pos" : "neg")"
    }
    try glossa.folder.write("data.csv", (["id,text,label"] + rows).joined(separator: "\n"))
    try #require(
      glossa("train", "classifier", "data.csv", "-o", "m.glossa", "--author", "Team", "--meta", "a=b=c")
        .status == 0)
  }

  @Test func testRowsStayOutOfTheModelUnlessRefitted() throws {
    let split = try glossa(
      "train", "classifier", "data.csv", "-o", "s.glossa", "--test-fraction", "0.2", "--json"
    ).json
    #expect(split["example_count"]?.integer == 16 && split["test"]?["example_count"]?.integer == 4)
    #expect(
      split["validation"]?["accuracy"]?.double == 1 && split["algorithm"] == "svm"
        && split["model"] == "s.glossa")
    let refitted = try glossa(
      "train", "classifier", "data.csv", "-o", "s.glossa", "--test-fraction", "0.2", "--refit", "--json")
    #expect(try refitted.json["example_count"]?.integer == 20)
    #expect(refitted.errors.contains("also version 1.0"))
  }

  @Test func predictsArgumentsLinesAndFiles() throws {
    #expect(try glossa("predict", "m.glossa", "good").output.hasPrefix("pos\t0."))
    let lines = try glossa(
      "predict", "m.glossa", "--json", "--top", "1", "--threshold", "0.8", input: "bad poor\n\nζζζ\n"
    ).jsonLines
    #expect(lines.map { $0["label"] } == ["neg", .null, .null])
    #expect(lines.map { $0["known_feature_count"]?.integer == 0 } == [false, true, true])
    #expect(lines[0]["probabilities"]?.members?.map(\.key) == ["neg"])
    #expect(
      try glossa("predict", "m.glossa", "--input", "data.csv", "--json").jsonLines.map { $0["id"]?.string }
        == (0..<20).map { "r\($0)" })
  }

  @Test func writesTheTableBackWithTextAsText() throws {
    try glossa.folder.write("new.csv", "text,probability\n\"=good(), fine\",x\n")
    try glossa("predict", "m.glossa", "--input", "new.csv", "-o", "out.csv")
    let table = try glossa.folder.read("out.csv")
    #expect(
      table.hasPrefix(
        "text,probability,predicted_label,probability_,known_feature_count\n\"'=good(), fine\",x,pos,0."))
    #expect(try glossa("predict", "m.glossa", "--input", "new.csv", "-o", "new.csv").status == 2)
  }

  @Test func explanationsMarkWordsAndDefuseEscapes() throws {
    let output = try glossa("predict", "m.glossa", "--explain", "good \u{1B}[31m fine but bad").output
    #expect(output.contains("[+good]") && output.contains("[-bad]") && !output.contains("\u{1B}"))
  }

  @Test func metadataIsShownAndEditedWithoutChangingTheFingerprint() throws {
    let before = try glossa("inspect", "m.glossa", "--json", "--top-features", "2").json
    #expect(
      before["metadata"] == [
        "author": "Team", "description": .null, "version": "1.0", "license": .null, "a": "b=c",
      ])
    #expect(before["labels"] == ["neg", "pos"] && before["top_features"]?["pos"]?.array?.count == 2)
    try glossa("edit", "m.glossa", "--model-version", "1.1", "--meta", "a=")
    let after = try glossa("inspect", "m.glossa", "--json").json
    #expect(
      after["metadata"]?["version"] == "1.1" && after["metadata"]?["a"] == nil
        && after["fingerprint"] == before["fingerprint"])
  }

  @Test(arguments: [
    ("missing.csv", "", "no such file"), ("one.csv", "text,label\na,x\nb,x\n", "two labels"),
    ("broken.jsonl", "{\"text\":\"a\",\"label\":\"x\"}\n{\"text\":", "broken.jsonl:2"),
    ("empty.csv", "text,label\n", "empty.csv"),
  ])
  func badDataLeavesTheModelAsItWas(name: String, contents: String, hint: String) throws {
    let before = try Data(contentsOf: glossa.folder["m.glossa"])
    if !contents.isEmpty { try glossa.folder.write(name, contents) }
    let result = try glossa("train", "classifier", name, "-o", "m.glossa")
    #expect(result.status == 1 && result.errors.contains(hint), "\(result.errors)")
    #expect(try Data(contentsOf: glossa.folder["m.glossa"]) == before)
  }

  @Test func anUnwritableOutputIsFoundBeforeTheDataIsRead() throws {
    let result = try glossa("train", "classifier", "data.csv", "-o", "nowhere/m.glossa")
    #expect(result.status == 1 && result.errors.hasPrefix("error: nowhere/m.glossa: cannot write it"))
  }

  @Test func tokenizeShowsWhatAModelReads() throws {
    let json = try glossa("tokenize", "--model", "m.glossa", "--json", "😀 GOOD").json
    #expect(json["tokens"]?.array?.last == ["text": "good", "start": JSONValue(2), "end": JSONValue(6)])
    #expect(json["features"]?["good"]?.double ?? 0 > 0)
  }
}
