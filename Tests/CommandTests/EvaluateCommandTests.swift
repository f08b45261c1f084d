import Glossa
import Testing

/// A folder with a classifier of fruit and tools, a tagger of names, and test data for both.
private struct Workbench {
  let glossa: CommandRunner

  init() throws {
    glossa = try CommandRunner()
    let rows =
      ["apple", "pear", "plum"].map { "ripe \($0),fruit" }
      + ["saw", "drill", "axe"].map { "steel \($0),tool" }
    try glossa.folder.write("train.csv", "text,label\n" + rows.joined(separator: "\n"))
    try glossa.folder.write(
      "test.csv", "text,label\nripe fig,fruit\nsteel file,tool\nsteel nail,tool\nripe hammer,tool\n")
    try #require(glossa("train", "classifier", "train.csv", "-o", "Things.glossa").status == 0)
  }

  func addTagger() throws {
    try glossa.folder.write("names.conll", "I O\nmet O\nAnn B-PER\n\nAnn B-PER\nleft O\n\nI O\nleft O\n")
    try #require(glossa("train", "tagger", "names.conll", "-o", "Names.glossa").status == 0)
  }

  func addReversedClassifier() throws {
    try glossa.shell(
      "glossa train classifier train.csv --map-label fruit=tool --map-label tool=fruit -o Reversed.glossa")
  }
}

struct EvaluateCommandTests {
  private let bench: Workbench
  private var glossa: CommandRunner { bench.glossa }

  init() throws { bench = try Workbench() }

  @Test func printsFiguresAndWritesReportsAndMistakes() throws {
    let result = try glossa(
      "evaluate", "Things.glossa", "test.csv", "--report", "r.html", "--errors", "e.jsonl")
    #expect(result.lines.first == "Things.glossa on test.csv: 4 texts")
    #expect(result.output.contains("75.0%") && result.output.contains("Confusion matrix"))
    #expect(try glossa.folder.read("r.html").contains(">ripe</mark>"))
    let mistake = try JSONValue(parsing: glossa.folder.read("e.jsonl"))
    #expect(mistake["text"] == "ripe hammer" && mistake["location"] == "test.csv:5")
  }

  @Test func aMissedRequirementEndsWithStatusThree() throws {
    #expect(try glossa("evaluate", "Things.glossa", "test.csv", "--require", "accuracy=0.75").status == 0)
    let result = try glossa(
      "evaluate", "Things.glossa", "test.csv", "--require", "recall:tool=0.9", "--json", "-q")
    #expect(
      result.status == 3 && result.errors == "failed: recall:tool is 0.6667, and must be at least 0.9\n")
    #expect(try result.json["requirements"]?.array?.first?["met"]?.boolean == false)
    #expect(try glossa("evaluate", "Things.glossa", "test.csv", "--require", "span_f1=0.5").status == 2)
  }

  @Test func labelsThatTheModelNeverSawAreNamedErrors() throws {
    let result = try glossa(
      "evaluate", "Things.glossa", "-", "--json", input: "text,label\nripe fig,fruit\na cat,pet\n")
    #expect(try result.json["accuracy"]?.double == 0.5)
    #expect(result.errors.contains("never saw the label \"pet\""))
  }

  @Test func warnsOfMeasuringOnTheTrainingData() throws {
    #expect(try glossa("evaluate", "Things.glossa", "train.csv").errors.contains("these very examples"))
    #expect(try !glossa("evaluate", "Things.glossa", "test.csv").errors.contains("warning"))
  }

  @Test func measuresAThreshold() throws {
    let json = try glossa(
      "evaluate", "Things.glossa", "test.csv", "--threshold", "1", "--precision", "0.5", "--json"
    ).json
    #expect(json["coverage"]?.double == 0 && json["accuracy"]?.double == 0.75)
    #expect(json["operating_point"]?["threshold"]?.double == 0)
  }

  @Test func neverReplacesItsInput() throws {
    let before = try glossa.folder.read("test.csv")
    #expect(try glossa("evaluate", "Things.glossa", "test.csv", "--errors", "./test.csv").status == 2)
    #expect(try glossa.folder.read("test.csv") == before)
  }

  @Test func measuresATaggerAndRefusesTheOtherKindOfData() throws {
    try bench.addTagger()
    let json = try glossa("evaluate", "Names.glossa", "names.conll", "--json").json
    #expect(json["span_f1"]?.double == 1 && json["token_count"]?.integer == 7)
    let result = try glossa("evaluate", "Things.glossa", "names.conll")
    #expect(result.status == 1 && result.errors.contains("glossa train tagger"))
  }

  @Test func compareFailsABuildOnlyWhenAsked() throws {
    try bench.addReversedClassifier()
    let result = try glossa(
      "compare", "Things.glossa", "Reversed.glossa", "test.csv", "--changes", "c.csv", "--json")
    let json = try result.json
    #expect(result.status == 0 && json["difference"]?.double == -0.5 && json["broken_count"]?.integer == 3)
    #expect(try glossa.folder.read("c.csv").split(separator: "\n").count == 5)
    #expect(
      try glossa("compare", "Things.glossa", "Reversed.glossa", "test.csv", "--fail-on-regression").status
        == 3)
    #expect(
      try glossa("compare", "Reversed.glossa", "Things.glossa", "test.csv", "--fail-on-regression").status
        == 0)
  }

  @Test func compareRefusesModelsOfDifferentKinds() throws {
    try bench.addTagger()
    let result = try glossa("compare", "Things.glossa", "Names.glossa", "test.csv")
    #expect(result.status == 1 && result.errors.contains("is a classifier, but Names.glossa is a tagger"))
  }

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
}
