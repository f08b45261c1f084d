import Glossa
import GlossaTestSupport
import Testing

struct FineTuningCommandTests {
  private let glossa: CommandRunner
  private let tiny = [
    "--embedding", "tiny", "--tuned-layers", "2", "--learning-rate", "0.01", "--epochs", "8",
  ]

  init() throws {
    glossa = try CommandRunner()
    try TinyEncoder().write(in: glossa.folder)
    let sentences = DistantWords.sample(count: 160)
    try glossa.folder.write(
      "texts.csv", "text,label\n" + sentences.map { "\($0.text),\($0.label)\n" }.joined())
    let rows = sentences.map {
      (["tokens": JSONValue($0.tokens), "tags": JSONValue($0.tags)] as JSONValue).text()
    }
    try glossa.folder.write("words.jsonl", rows.joined(separator: "\n"))
  }

  private func train(_ arguments: [String]) throws -> JSONValue {
    let result = try glossa.shell("glossa train \(arguments.joined(separator: " ")) --json")
    return try #require(try result.jsonLines.first, "\(result.errors)")
  }

  @Test(arguments: [
    ["classifier", "texts.csv", "--term-weight", "0"], ["tagger", "words.jsonl", "--passes", "4"],
  ])
  func aFineTunedModelIsTrainedAgainLikeItself(data: [String]) throws {
    let first = try train(data + tiny + ["--algorithm", "finetune", "-o", "a.glossa"])
    #expect(
      first["algorithm"] == "finetune" && first["recipe"]?["fine_tuning"]?["tuned_layers"]?.integer == 2)
    #expect(try glossa("inspect", "a.glossa").output.contains("2 fine-tuned layers"))
    #expect(try glossa("predict", "a.glossa", "--explain", "good b c d e awful").output.contains("praise"))

    let second = try train(data + ["--like", "a.glossa", "--seconds", "100000", "-o", "b.glossa"])
    #expect(second["algorithm"] == "finetune" && second["recipe"]?["fine_tuning"] != nil)

    let frozen = try train(data + ["--like", "a.glossa", "--algorithm", "transfer", "-o", "c.glossa"])
    #expect(frozen["algorithm"] == "transfer")
    #expect(try !glossa("inspect", "c.glossa").output.contains("fine-tuned"))
  }

  @Test(arguments: [
    (["--algorithm", "svm", "--tuned-layers", "1"], "--algorithm svm"),
    (["--algorithm", "finetune", "--embedding", "tiny", "--tune"], "Leave out --tune"),
    (["--embedding", "tiny", "--tuned-layers", "3"], "--tuned-layers"),
    (["--algorithm", "fine"], "finetune"),
  ])
  func settingsThatDoNotFitAreRefused(arguments: [String], advice: String) throws {
    let result = try glossa.shell(
      "glossa train classifier texts.csv -o a.glossa " + arguments.joined(separator: " "))
    #expect(result.status == 2 && result.errors.contains(advice), "\(result.errors)")
  }
}
