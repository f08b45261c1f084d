import Glossa
import GlossaTestSupport
import Testing

/// `embed`, `export`, and the `mlp` and `transfer` classifiers.
@Suite struct NeuralCommandTests {
  var glossa: CommandRunner

  init() throws {
    glossa = try CommandRunner()
    glossa.environment = ["HF_HOME": glossa.folder["cache"].path, "HF_HUB_CACHE": "", "HF_HUB_OFFLINE": "1"]
    try TinyEncoder().write(in: glossa.folder)
    try glossa.folder.write(
      "moods.csv", "text,label\ngood film,up\ngreat play,up\nbad film,down\nawful play,down\n")
  }

  @Test func embedPrintsARowForEachText() throws {
    try glossa.folder.write("rows.csv", "id,text\n7,Playing\n8,\n")
    let rows = try glossa("embed", "--input", "rows.csv", "--embedding", "tiny", "--pieces", "--json")
      .jsonLines
    #expect(rows.map { $0["id"] } == ["7", "8"])
    #expect(rows.first?["pieces"] == ["[CLS]", "play", "##ing", "[SEP]"])

    let numbers = try glossa("embed", "--embedding", "tiny", input: "Playing\n").lines.flatMap {
      $0.split(separator: " ")
    }
    let expected = try TinyEncoder.encoder().vector(for: "Playing")
    #expect(
      numbers.count == expected.count
        && zip(numbers, expected).allSatisfy { abs((Float($0) ?? .nan) - $1) < 1e-4 })
  }

  @Test func embedCanRoundTheWeightsToEightBits() throws {
    let vector = try glossa("embed", "good film", "--embedding", "tiny", "--quantize", "--json").json[
      "vector"]
    let found = try #require(vector?.array).compactMap(\.double)
    let exact = try TinyEncoder.encoder().vector(for: "good film")
    let gap = zip(found, exact).map { abs($0 - Double($1)) }.max() ?? 0
    #expect(found.count == exact.count && (1e-4...0.05).contains(gap))
  }

  @Test func aDownloadedEncoderTravelsInTheModel() throws {
    var online = glossa
    try MockHub.serving { hub throws in
      online.environment.merge(["HF_ENDPOINT": hub.endpoint, "HF_HUB_OFFLINE": "0"]) { $1 }
      #expect(
        try online("train", "classifier", "moods.csv", "-o", "plain.glossa").output.contains(
          /--algorithm\s+transfer/))
      #expect(hub.requests().isEmpty)
      let trained = try online(
        "train", "classifier", "moods.csv", "--embedding", "acme/tiny", "-o", "m.glossa", "--json")
      #expect(try trained.json["algorithm"] == "transfer")
    }
    try FileManager.default.removeItem(at: glossa.folder["cache"])
    #expect(try glossa("predict", "m.glossa", "great play", "--explain", "--json").json["label"] == "up")
    let encoder = try glossa("inspect", "m.glossa", "--json").json["encoder"]
    #expect(encoder?["revision"]?.string == MockHub.commit && encoder?["license"] == "mit")
    #expect(
      try glossa("embed", "good", "--embedding", "m.glossa").output
        == glossa("embed", "good", "--embedding", "tiny").output)
    #expect(
      try glossa("train", "classifier", "moods.csv", "--like", "m.glossa", "-o", "n.glossa").status == 0)
  }

  @Test func offlineTheDefaultEncoderIsNamedWithTheWayOut() throws {
    let result = try glossa("train", "classifier", "moods.csv", "--algorithm", "transfer", "-o", "m.glossa")
    #expect(
      result.status == 1 && result.errors.contains("all-MiniLM-L6-v2")
        && result.errors.contains("HF_HUB_OFFLINE"))
  }

  @Test(arguments: [
    ["--algorithm", "svm", "--embedding", "tiny"], ["--algorithm", "svm", "--epochs", "3"],
    ["--hidden-layers", "8,x"],
    ["--hidden-layers", "0"],
  ])
  func optionsOfAnotherAlgorithmAreBadUsage(options: [String]) throws {
    #expect(
      try glossa.run(CommandRunner.executable, ["train", "classifier", "moods.csv", "-o", "m"] + options)
        .status == 2)
  }

  @Test func aNetworkIsExported() throws {
    try glossa(
      "train", "classifier", "moods.csv", "--hidden-layers", "4", "--preset", "word-counts", "-o", "m.glossa")
    let report = try glossa("export", "m.glossa", "-o", "m.mlmodel", "--json").json
    #expect(report["takes_word_counts"]?.boolean == true)
    #expect(try Data(contentsOf: glossa.folder["m.mlmodel"]).count == report["byte_count"]?.integer)
    #expect(try glossa("export", "m.glossa", "-o", "m.glossa").status == 2)
  }

  @Test func aRefusedExportWritesNothing() throws {
    try glossa("train", "classifier", "moods.csv", "--embedding", "tiny", "-o", "m.glossa")
    let result = try glossa("export", "m.glossa", "-o", "m.mlmodel")
    #expect(result.status == 1 && result.errors.contains("cannot be exported"))
    #expect(try !glossa.folder.names().contains("m.mlmodel"))
  }
}
