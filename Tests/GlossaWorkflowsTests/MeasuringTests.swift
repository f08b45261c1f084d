import GlossaWorkflows
import Testing

struct MeasuringTests {
  private let desk: Desk

  init() throws { desk = try Desk() }

  @Test func aMissedRequirementIsAResultAndNoError() throws {
    var request = EvaluationRequest(model: try desk.classifier(), data: desk["test.csv"])
    request.requirements = [Requirement(.accuracy, bound: 0.9), Requirement(.accuracy, bound: 0.5)]
    request.errors = desk["mistakes.jsonl"]
    let result = try request.run()
    #expect(result.missedRequirements.map(\.requirement.bound) == [0.9])
    #expect(try result.parsed["accuracy"]?.double == 0.75)
    #expect(try JSONValue(parsing: desk.folder.read("mistakes.jsonl"))["text"] == "ripe apple")
  }

  @Test func measuringOnTheTrainingDataIsAWarning() throws {
    _ = try EvaluationRequest(model: try desk.classifier(), data: desk["train.csv"]).run(in: desk.context)
    #expect(desk.warningKinds.contains("training_data"))
  }

  @Test func aComparisonFindsRegressionsAndWritesAPage() throws {
    var request = ComparisonRequest(
      old: try desk.classifier(), new: try desk.classifier(reversed: true), data: desk["test.csv"])
    request.report = desk["change.html"]
    let result = try request.run()
    #expect(result.regressions.map(\.metric) == [.accuracy])
    #expect(try result.parsed["broken_count"]?.integer == 3)
    #expect(try desk.folder.read("change.html") == result.report.html)
    #expect(result.report.html.contains("<h1>Things.glossa → Reversed.glossa</h1>"))
  }
}
