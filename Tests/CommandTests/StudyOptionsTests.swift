import Glossa
import Testing

struct StudyOptionsTests {
  private let bench: Workbench
  private var glossa: CommandRunner { bench.glossa }

  init() throws { bench = try Workbench() }

  @Test func trainCrossValidatesAndReports() throws {
    let result = try glossa(
      "train", "classifier", "train.csv", "-o", "M.glossa", "--folds", "3", "--report", "r.md", "--json")
    let folds = try #require(try result.json["cross_validation"])
    #expect(folds["example_count"]?.integer == 6 && folds["folds"]?.array?.count == 3)
    #expect(try glossa.folder.read("r.md").contains("### Cross-validation"))
  }

  @Test func tooManyFoldsAreRefusedBeforeAModelIsWritten() throws {
    let result = try glossa("train", "classifier", "train.csv", "-o", "M.glossa", "--folds", "4")
    #expect(
      result.status == 1 && result.errors.contains("\"fruit\" has 3") && result.errors.contains("--folds 3"))
    #expect(try !glossa.folder.names().contains("M.glossa"))
  }

  @Test func taggersAreCrossValidatedToo() throws {
    try bench.addTagger()
    let result = try glossa("train", "tagger", "names.conll", "-o", "M.glossa", "--folds", "3", "--json")
    #expect(try result.json["cross_validation"]?["token_count"]?.integer == 7)
    #expect(try ModelFile(contentsOf: glossa.folder["M.glossa"]).validationScores?.exampleCount == 3)
  }
}
