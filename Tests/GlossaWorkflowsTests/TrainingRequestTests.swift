import GlossaWorkflows
import Testing

struct TrainingRequestTests {
  private let desk: Desk

  init() throws { desk = try Desk() }

  @Test func trainsMeasuresAndWritesTheModelWithItsReport() throws {
    var request = TrainingRequest(data: [desk["train.csv"]], output: desk["m.glossa"])
    request.test = desk["test.csv"]
    request.foldCount = 2
    request.report = desk["m.md"]
    request.metadata.author = "Stores"
    let result = try request.run(ClassifierSettings(), in: desk.context)
    let saved = try ModelFile(contentsOf: desk.folder["m.glossa"])
    #expect(saved.fingerprint == result.file.fingerprint && saved.metadata.author == "Stores")
    #expect(saved.validationScores?.source == "2 folds of cross-validation")
    #expect(try result.parsed["test"]?["accuracy"]?.double == 0.75)
    #expect(try desk.folder.read("m.md").contains("75.0%"))
    #expect(desk.notices.first?.message.hasPrefix("Read ") == true)
  }

  @Test func withNoOutputTheModelIsOnlyReturned() throws {
    let before = try desk.folder.names()
    let result = try TrainingRequest(data: [desk["names.conll"]]).run(TaggerSettings())
    #expect(try WordTagger(file: result.file).tags(for: ["Ann", "left", "."]) == ["B-PER", "O", "O"])
    #expect(try desk.folder.names() == before)
  }

  @Test func aSuccessorMayReplaceItsParent() throws {
    let path = try desk.classifier()
    let parent = try ModelFile(contentsOf: URL(filePath: path)).fingerprint
    var settings = ClassifierSettings()
    settings.search.like = path
    settings.cost = 7
    try TrainingRequest(data: [desk["train.csv"]], output: path).run(settings, in: desk.context)
    #expect(try InspectionRequest(model: path).run().parsed["parent"]?.string == parent)
    #expect(desk.warningKinds.contains("same_version"))
  }

  @Test func aSuccessorReadsItsParentsColumnsWhereTheDataHasThem() throws {
    var request = TrainingRequest(data: [desk["train.csv"]], output: desk["Shops.glossa"])
    request.reading.labelColumn = "shop"
    let parent = try request.run(ClassifierSettings()).file
    var settings = ClassifierSettings()
    settings.search.like = desk["Shops.glossa"]
    let child = try TrainingRequest(data: [desk["train.csv"]]).run(settings).file
    #expect(child.labels == parent.labels && child.training.labelColumn == "shop")
    let other = try TrainingRequest(data: [desk["test.csv"]]).run(settings).file
    #expect(other.labels == ["fruit", "tool"] && other.training.labelColumn == "label")
  }

  @Test func errorsNameTheRequestsOwnProperties() {
    var request = TrainingRequest(data: [desk["train.csv"]])
    request.refits = true
    let error = #expect(throws: GlossaError.self) { try request.run(ClassifierSettings()) }
    #expect(error?.description == "`refits` needs test data. Add `testFraction: 0.2`.")
    #expect(error?.kind == .option)
  }

  @Test func aCancelledRunWritesNothing() throws {
    let context = WorkflowContext()
    context.monitor.cancel()
    let request = TrainingRequest(data: [desk["train.csv"]], output: desk["m.glossa"])
    #expect(throws: CancellationError.self) { try request.run(ClassifierSettings(), in: context) }
    #expect(try desk.folder.names() == ["names.conll", "test.csv", "train.csv"])
  }

  @Test func aModelCanBeEditedAndExported() throws {
    var edit = EditRequest(model: try desk.classifier(), output: desk["new.glossa"])
    edit.threshold = 0.5
    edit.metadata = MetadataChanges(modelVersion: "2.0", additional: ["approved": "yes"])
    let metadata = try edit.run().parsed["metadata"]
    #expect(metadata?["version"] == "2.0" && metadata?["approved"] == "yes")
    #expect(try TextClassifier(contentsOf: desk.folder["new.glossa"]).threshold == 0.5)
    let export = try ExportRequest(model: desk["new.glossa"], output: desk["m.mlmodel"]).run()
    #expect(try Data(contentsOf: desk.folder["m.mlmodel"]).count == export.byteCount)
  }
}
