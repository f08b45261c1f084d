import Glossa
import GlossaTestSupport
import Testing

/// `import`, and the other commands on what it writes.
@Suite struct ImportCommandTests {
  let glossa: CommandRunner

  init() throws { glossa = try CommandRunner() }

  @Test func anImportedClassifierServesLikeAnyOther() throws {
    try TinyEncoder(fineTunedAs: "BertForSequenceClassification", labels: ["up", "down"]).write(
      in: glossa.folder)
    let model = try glossa("import", "tiny", "-o", "m.glossa", "--author", "Reviews team", "--json").json
    #expect(model["labels"] == ["up", "down"] && model["algorithm"] == "imported")
    #expect(
      ["source", "license", "author"].map { model["metadata"]?[$0] } == ["tiny", "mit", "Reviews team"])

    let label = try #require(
      glossa("predict", "m.glossa", "good film", "--explain", "--json").json["label"]?.string)
    try glossa.folder.write("test.csv", "text,label\ngood film,\(label)\n")
    #expect(
      try glossa("evaluate", "m.glossa", "test.csv", "--report", "r.html", "--json").json["accuracy"]?.double
        == 1)
    #expect(try glossa("inspect", "m.glossa", "--top-features", "3").output.contains("imported from tiny"))
    #expect(try failure("export", "m.glossa", "-o", "m.mlmodel").contains("cannot be exported"))
    #expect(
      try failure("train", "classifier", "test.csv", "--like", "m.glossa", "-o", "n.glossa").contains(
        "--like"))
  }

  @Test func anImportedTaggerServesLikeAnyOther() throws {
    try TinyEncoder(fineTunedAs: "BertForTokenClassification", labels: ["O", "B-X", "I-X"]).write(
      in: glossa.folder)
    #expect(try glossa("import", "tiny", "-o", "m.glossa", "--json").json["tag_scheme"] == "iob2")
    let answer = try glossa("predict", "m.glossa", "my bad film is playing", "--explain", "--json").json
    let tokens = try #require(answer["tokens"]?.array)
    let lines = tokens.map { "\($0["text"]?.string ?? "") \($0["tag"]?.string ?? "")\n" }
    try glossa.folder.write("test.conll", lines.joined())
    #expect(try glossa("evaluate", "m.glossa", "test.conll", "--json").json["accuracy"]?.double == 1)
  }

  @Test func aBareEncoderIsPointedToTraining() throws {
    try TinyEncoder().write(in: glossa.folder)
    #expect(try failure("import", "tiny", "-o", "m.glossa").contains("--embedding"))
    #expect(try glossa.folder.names() == ["tiny"])
  }

  private func failure(_ arguments: String...) throws -> String {
    let result = try glossa.run(CommandRunner.executable, arguments)
    #expect(result.status != 0)
    return result.errors
  }
}
