import Glossa
import GlossaTestSupport
import Testing

struct TaggerCommandTests {
  private let glossa: CommandRunner

  init() throws {
    glossa = try CommandRunner()
    _ = try glossa.folder.write(
      "trips.txt",
      """
      [Ana](PER) flew to [New York](LOC).
      We met [Bo Lind](PER) in [Oslo](LOC).
      They stayed at home.
      Is it cold in [Lima](LOC)?
      """)
    _ = try glossa.folder.write("terms.json", #"{"TEAM": ["Oslo", "York City"], "PER": ["Ana"]}"#)
  }

  private func train() throws {
    try #require(try glossa("train", "tagger", "trips.txt", "-o", "m.glossa").status == 0)
  }

  @Test func jsonHasTokensAndSpansWithOffsetsInCodePoints() throws {
    try train()
    let json = try glossa(
      "predict", "m.glossa", "🙂. Ana flew to New York.", "--json", "--top", "2", "--explain"
    ).json
    let (span, token) = (json["spans"]?.array?.last, json["tokens"]?.array?.last)
    #expect(span?["text"] == "New York" && span?["label"] == "LOC")
    #expect(span?["start"]?.integer == 15 && span?["end"]?.integer == 23)
    #expect(
      token?.members?.map(\.key) == [
        "text", "start", "end", "tag", "probability", "probabilities", "explanation",
      ])
    #expect(token?["probabilities"]?.members?.count == 2)
  }

  @Test func textMarksSpansAndATableHasARowForEach() throws {
    try train()
    let input = "We met Bo Lind in Oslo.\nThey stayed at home.\n"
    #expect(
      try glossa("predict", "m.glossa", input: input).lines == [
        "We met [Bo Lind](PER) in [Oslo](LOC).", "They stayed at home.",
      ])
    let rows = try glossa("predict", "m.glossa", "--to", "csv", input: input).output.split(
      whereSeparator: \.isNewline)
    #expect(
      rows.map { $0.split(separator: ",").dropFirst().prefix(4).joined(separator: " ") } == [
        "span start end predicted_label", "Bo Lind 7 14 PER", "Oslo 18 22 LOC", "",
      ])
  }

  @Test func givenTokensAreKept() throws {
    try train()
    _ = try glossa.folder.write("rows.jsonl", #"{"id": "7", "tokens": ["in", "Oslo."]}"#)
    for result in [
      try glossa("predict", "m.glossa", "--input", "rows.jsonl", "--json"),
      try glossa("predict", "m.glossa", "in  Oslo.", "--pretokenized", "--json"),
    ] {
      #expect(try result.json["tokens"]?.array?.map { $0["text"] } == ["in", "Oslo."])
    }
  }

  @Test func aGazetteerRunsAloneOrOverridesATagger() throws {
    try train()
    #expect(try glossa("train", "gazetteer", "terms.json", "--ignore-case", "-o", "g.glossa").status == 0)
    #expect(try glossa("predict", "g.glossa", "york city lost").lines == ["[york city](TEAM) lost"])
    for gazetteer in ["g.glossa", "terms.json"] {
      #expect(
        try glossa("predict", "m.glossa", "We met Bo Lind in Oslo.", "--gazetteer", gazetteer).lines == [
          "We met [Bo Lind](PER) in [Oslo](TEAM)."
        ])
    }
    #expect(try glossa("predict", "g.glossa", "x", "--explain").status == 2)
  }

  @Test func inspectAndTokenizeKnowTaggers() throws {
    try train()
    let json = try glossa("inspect", "m.glossa", "--json", "--top-features", "3").json
    #expect(json["kind"] == "tagger" && json["tag_scheme"] == "iob2")
    #expect(json["top_features"]?["LOC"]?.array?.count == 3)
    #expect(try glossa("tokenize", "--model", "m.glossa", "Ana's hat").lines == ["Ana 's hat"])
  }

  @Test func aLemmatizerLearnsFromATreebank() throws {
    let words = [("Dogs", "dog"), ("chase", "chase"), ("cats", "cat")]
    _ = try glossa.folder.write(
      "t.conllu", words.enumerated().map { "\($0 + 1)\t\($1.0)\t\($1.1)\tX\t_\t_\t0\t_\t_\t_\n" }.joined())
    #expect(try glossa("train", "lemmatizer", "t.conllu", "-o", "l.glossa").status == 0)
    #expect(try glossa("predict", "l.glossa", "Dogs chase rats").lines == ["dog chase rat"])
  }

  @Test func namesTheRightCommandForTheWrongData() throws {
    _ = try glossa.folder.write("reviews.csv", "text,label\ngood film,positive\nbad film,negative\n")
    let result = try glossa("train", "tagger", "reviews.csv", "-o", "m.glossa")
    #expect(result.status == 1 && result.errors.contains("train classifier"))
  }

  @Test(.enabled(if: SharedFiles.isPresent), arguments: ["perceptron", "crf"])
  func elevenSentencesAreEnough(algorithm: String) throws {
    let data = SharedFiles.url("formats/createml/custom_tags.json").path
    #expect(try glossa("train", "tagger", data, "--algorithm", algorithm, "-o", "m.glossa").status == 0)
    let questions =
      "Do you prefer the iPhone or the Pixel?\nI enjoy watching Netflix on my Apple TV, but I wish I had a bigger TV.\n"
    let lines = try glossa("predict", "m.glossa", input: questions).lines
    #expect(lines.first?.contains("[iPhone](AppleProduct)") == true)
    #expect(
      lines.last == "I enjoy watching Netflix on my [Apple TV](AppleProduct), but I wish I had a bigger TV.")
  }
}
