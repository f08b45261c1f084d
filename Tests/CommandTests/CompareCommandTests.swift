import Glossa
import Testing

struct CompareCommandTests {
  private let bench: Workbench
  private var glossa: CommandRunner { bench.glossa }

  init() throws { bench = try Workbench() }

  @Test func failsABuildOnlyWhenAsked() throws {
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

  @Test func refusesModelsOfDifferentKinds() throws {
    try bench.addTagger()
    let result = try glossa("compare", "Things.glossa", "Names.glossa", "test.csv")
    #expect(result.status == 1 && result.errors.contains("is a classifier, but Names.glossa is a tagger"))
  }
}
