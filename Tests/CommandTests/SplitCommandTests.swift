import Testing

struct SplitCommandTests {
  let table =
    "text,label\n"
    + (0..<40).map { "word\($0 % 7) and word\($0 % 11) number \($0),\($0 % 2 == 0 ? "even" : "odd")\n" }
    .joined()

  @Test func writesTheSplitThatTrainMakes() throws {
    let glossa = try CommandRunner()
    try glossa.folder.write("a.csv", table)
    let result = try glossa("split", "a.csv", "-o", "parts", "--test-fraction", "0.25", "--seed", "7")
    #expect(result.lines == ["Wrote 30 texts to parts/train.jsonl", "Wrote 10 texts to parts/test.jsonl"])
    try glossa("train", "classifier", "a.csv", "--test-fraction", "0.25", "--seed", "7", "-o", "whole.glossa")
    try glossa("train", "classifier", "parts", "--seed", "7", "-o", "parts.glossa")
    let fingerprints = try ["whole.glossa", "parts.glossa"].map {
      try glossa("inspect", $0, "--json").json["fingerprint"]?.string
    }
    #expect(fingerprints[0] != nil && fingerprints[0] == fingerprints[1])
  }

  @Test func refusesToMixTwoSplitsOrReplaceItsInput() throws {
    let glossa = try CommandRunner()
    try glossa("split", "-", "-o", "parts", "--validation-fraction", "0.1", input: table)
    #expect(try glossa.folder.read("parts/dev.jsonl").split(separator: "\n").count == 4)
    #expect(
      try glossa("split", "-", "-o", "parts", input: table).errors.contains(
        "parts/dev.jsonl: this is part of another split"))
    #expect(
      try glossa("split", "parts", "-o", "parts", "--validation-fraction", "0.1").errors.contains(
        "would replace"))
  }
}
