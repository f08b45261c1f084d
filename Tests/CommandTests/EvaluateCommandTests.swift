import Glossa
import Testing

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
}
