import Glossa
import GlossaTestSupport
import Testing

struct DistillCommandTests {
  let glossa: CommandRunner
  private let texts = Themes.texts(count: 60)

  init() throws {
    glossa = try CommandRunner()
    let shots = (1...4).flatMap { place in Themes.words.map { "\($0[place]),\($0[0])" } }
    try glossa.folder.write("shots.csv", "text,label\n" + shots.joined(separator: "\n"))
    try glossa.folder.write("themes.txt", Themes.vectorFile)
    try glossa.folder.write("texts.txt", texts.prefix(40).joined(separator: "\n"))
    try glossa(
      "train", "classifier", "shots.csv", "--embedding", "themes.txt", "--license", "MIT", "-o", "T.glossa")
  }

  private func rows(_ range: Range<Int>, cells: (Int) -> String) -> String {
    range.map { "\(texts[$0]),\(cells($0))\n" }.joined()
  }

  @Test func theSummarySetsTheTwoSideBySideAndTheStudentExports() throws {
    let plain = try glossa("distill", "T.glossa", "texts.txt", "-o", "S.glossa")
    #expect(plain.output.contains("Agreement on 40 held-out texts") && plain.output.contains("Time a text"))
    #expect(!plain.output.lowercased().contains("accuracy") && plain.output.contains("licence: MIT"))
    #expect(plain.errors.contains("40 texts are too few"))
    #expect(try glossa("inspect", "S.glossa").output.contains("T.glossa, version 1.0"))
    #expect(try glossa("export", "S.glossa", "-o", "S.mlmodel").status == 0)

    try glossa.folder.write("test.csv", "text,label\n" + rows(40..<60) { Themes.names[$0 % 4] })
    let json = try glossa(
      "distill", "T.glossa", "shots.csv", "texts.txt", "--test", "test.csv", "--max-size", "20kB", "-o",
      "S.glossa",
      "--json"
    ).json
    #expect(json["example_count"]?.integer == 56 && json["labeled_count"]?.integer == 16)
    #expect(json["validation"] == .null && json["agreement"]?.double != nil)
    #expect([json, json["teacher"]].allSatisfy { $0?["test"]?["accuracy"]?.double ?? 0 >= 0.9 })
    #expect(try Data(contentsOf: glossa.folder["S.glossa"]).count <= 20_000)
  }

  @Test func labelsAreTakenWhereThereAreAnyAndNothingElseIsTakenForThem() throws {
    func counts(_ arguments: String...) throws -> [Int?] {
      let result = try glossa.run(
        CommandRunner.executable, ["distill", "T.glossa", "-o", "S.glossa", "--json"] + arguments)
      #expect(result.status == 0, "\(result.errors)")
      return try ["example_count", "labeled_count"].map { try result.json[$0]?.integer }
    }
    try glossa.folder.write("some.csv", "text,label\n" + rows(0..<24) { $0 < 8 ? Themes.names[$0 % 4] : "" })
    #expect(try counts("some.csv") == [24, 8])
    #expect(try counts("some.csv", "--ignore-labels") == [24, 0])
    try glossa.folder.write(
      "export.csv", "text,channel,country\n" + rows(0..<24) { ["web,de", "app,fr", "app,de"][$0 % 3] })
    #expect(try counts("export.csv") == [24, 0])
    #expect(try counts("export.csv", "texts.txt", "--group-column", "country") == [64, 0])
    #expect(try counts("some.csv", "export.csv", "--label-column", "label") == [48, 8])
    #expect(
      try glossa("distill", "T.glossa", "some.csv", "--label-column", "nope", "-o", "S.glossa").status != 0)
  }

  @Test(arguments: [
    ("BertForSequenceClassification", ["up", "down"]), ("BertForTokenClassification", ["O", "B-X", "I-X"]),
  ])
  func anImportedModelTeaches(name: String, labels: [String]) throws {
    try TinyEncoder(fineTunedAs: name, labels: labels).write(in: glossa.folder)
    try glossa("import", "tiny", "-o", "I.glossa")
    let words = ["good", "bad", "film", "my", "playing"]
    try glossa.folder.write(
      "films.txt", words.flatMap { first in words.map { "\(first) is \($0)\n" } }.joined())
    let result = try glossa("distill", "I.glossa", "films.txt", "-o", "S.glossa", "--json")
    #expect(try result.json["labels"] == JSONValue(labels), "\(result.errors)")
    #expect(try result.json["teacher"]?["license"] == "mit")
    #expect(try glossa("predict", "S.glossa", "my good film").status == 0)
  }

  @Test func aStudentThatLearnedNothingIsCalledAFailure() throws {
    // No two texts share a word, so none that is held out can be answered.
    let words = Themes.words.flatMap { $0 }
    try glossa.folder.write("words.txt", words.joined(separator: "\n"))
    let result = try glossa("distill", "T.glossa", "words.txt", "-o", "S.glossa")
    #expect(result.errors.contains("should not be used"), "\(result.output)")
  }

  @Test func whatCannotBeDoneIsRefusedAndNothingIsLost() throws {
    let teacher = try Data(contentsOf: glossa.folder["T.glossa"])
    #expect(try glossa("distill", "T.glossa", "texts.txt", "-o", "T.glossa").status == 2)
    #expect(try Data(contentsOf: glossa.folder["T.glossa"]) == teacher)
    #expect(
      try glossa("distill", "T.glossa", "shots.csv", "-o", "S.glossa").errors.contains(
        "about 5,000 would help"))
    #expect(
      try glossa("distill", "builtin:lemma", "texts.txt", "-o", "S.glossa").errors.contains(
        "cannot be a teacher"))
    #expect(try !glossa.folder.names().contains("S.glossa"))
  }
}
