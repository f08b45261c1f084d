import Glossa
import GlossaTestSupport
import Testing

/// `--max-size` for models that hold an encoder.
@Suite struct SizeBudgetCommandTests {
  var glossa: CommandRunner

  init() throws {
    glossa = try CommandRunner()
    glossa.environment = ["HF_HOME": glossa.folder["cache"].path, "HF_HUB_CACHE": "", "HF_HUB_OFFLINE": "1"]
    try glossa.folder.write(
      "moods.csv", "text,label\ngood film,up\ngreat play,up\nbad film,down\nawful play,down\n")
  }

  /// The size that a command names when it is given too little.
  private func smallestSize(_ arguments: [String]) throws -> String {
    let refusal = try glossa.run(CommandRunner.executable, arguments + ["--max-size", "1kB"])
    #expect(refusal.status == 2 && refusal.errors.contains("distill"))
    return String(try #require(refusal.errors.firstMatch(of: /--max-size\s+(\d+)kB/)).1)
  }

  private func encoder(of model: String) throws -> JSONValue? {
    try glossa("inspect", model, "--json").json["encoder"]
  }

  @Test func anImportedModelKeepsThePiecesOfTheGivenTexts() throws {
    var checkpoint = try TinyEncoder(fineTunedAs: "BertForSequenceClassification", labels: ["up", "down"])
    checkpoint.enlargeVocabulary()
    try checkpoint.write(in: glossa.folder)
    try glossa.folder.write("texts.txt", "good qqp\nqqp good\n")
    let size = try smallestSize(["import", "tiny", "-o", "small.glossa"])
    let result = try glossa(
      "import", "tiny", "-o", "small.glossa", "--max-size", size + "kB", "--texts", "texts.txt")
    #expect(result.errors.contains("dropped pieces"))
    #expect(try Data(contentsOf: glossa.folder["small.glossa"]).count <= 1000 * (Int(size) ?? 0))
    #expect(
      try glossa("embed", "qqp", "--embedding", "small.glossa", "--pieces", "--json").json["pieces"]
        == ["[CLS]", "qqp", "[SEP]"])

    try glossa("import", "tiny", "-o", "whole.glossa")
    let probabilities = try ["small.glossa", "whole.glossa"].map {
      try #require(glossa("predict", $0, "good qqp", "--json").json["probability"]?.double)
    }
    #expect(abs(probabilities[0] - probabilities[1]) < 0.03)
  }

  @Test func aSuccessorStartsFromThePublishedEncoderOrSaysThatItCannot() throws {
    var online = glossa
    let train = ["train", "classifier", "moods.csv", "--embedding", "acme/tiny", "-o", "m.glossa"]
    try MockHub.serving { hub throws in
      online.environment.merge(["HF_ENDPOINT": hub.endpoint, "HF_HUB_OFFLINE": "0"]) { $1 }
      try online("embed", "good", "--embedding", "acme/tiny")
    }
    #expect(
      try glossa.run(CommandRunner.executable, train + ["--max-size", smallestSize(train) + "kB"]).status == 0
    )
    #expect(try encoder(of: "m.glossa")?["quantized"] == .boolean(true))

    try glossa(
      "train", "classifier", "moods.csv", "--like", "m.glossa", "--max-size", "1MB", "-o", "n.glossa")
    #expect(try encoder(of: "n.glossa")?["quantized"] == .boolean(false))
    try FileManager.default.removeItem(at: glossa.folder["cache"])
    let offline = try glossa("train", "classifier", "moods.csv", "--like", "m.glossa", "-o", "n.glossa")
    #expect(offline.errors.contains("was shrunk") && offline.errors.contains("--embedding"))
  }
}
