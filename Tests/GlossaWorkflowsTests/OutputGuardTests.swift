import GlossaWorkflows
import Testing

struct OutputGuardTests {
  private let desk: Desk

  init() throws { desk = try Desk() }

  private func convert(_ input: String, to output: String) throws {
    try ConversionRequest(DatasetInput([desk[input]])).write(to: .file(desk[output]))
  }

  private func expectRefusal(sparing name: String, _ body: () throws -> Void) throws {
    let before = try desk.folder.read(name)
    let error = #expect(throws: GlossaError.self, performing: body)
    #expect(error?.problem.contains("replace") == true)
    #expect(try desk.folder.read(name) == before)
  }

  @Test func anInputIsKnownUnderAnyName() throws {
    try #require(
      symlink(desk["test.csv"], desk["soft.csv"]) == 0 && link(desk["test.csv"], desk["hard.csv"]) == 0)
    for name in ["test.csv", "./test.csv", "soft.csv", "hard.csv"] {
      try expectRefusal(sparing: "test.csv") { try convert("test.csv", to: name) }
    }
  }

  @Test func aFolderCountsWithEveryPartAndEveryLink() throws {
    try desk.folder.write("parts/train.csv", desk.folder.read("train.csv"))
    try #require(symlink(desk["test.csv"], desk["parts/test.csv"]) == 0)
    try expectRefusal(sparing: "parts/train.csv") { try convert("parts", to: "parts/train.csv") }
    try expectRefusal(sparing: "test.csv") { try convert("parts", to: "test.csv") }
  }

  @Test func whatStandsBesideAFoldersDataMayBeWrittenAgain() throws {
    for name in ["parts/train.csv", "parts/test.csv"] {
      try desk.folder.write(name, desk.folder.read("test.csv"))
    }
    for label in ["yes", "no"] { try desk.folder.write("texts/\(label)/1.csv.txt", "It says \(label).") }
    for _ in 1...2 {
      try convert("parts", to: "parts/all.jsonl")
      try convert("texts", to: "texts/all.jsonl")
    }
    #expect(try desk.folder.read("texts/all.jsonl").contains("It says yes."))
    try expectRefusal(sparing: "texts/no/1.csv.txt") {
      try AnalysisRequest(input: .data(desk["texts"])).write(to: .file(desk["texts/no/1.csv.txt"]), as: .json)
    }
  }

  @Test func aModelReplacesOnlyAModelOrNothing() throws {
    func train(to name: String) throws {
      try TrainingRequest(data: [desk["train.csv"]], output: desk[name]).run(ClassifierSettings())
    }
    try expectRefusal(sparing: "test.csv") { try train(to: "test.csv") }
    try expectRefusal(sparing: "test.csv") {
      try EditRequest(model: desk.classifier(), output: desk["test.csv"]).run()
    }
    try desk.folder.write("empty", "")
    for _ in 1...2 { try train(to: "empty") }
    #expect(try ModelFile(contentsOf: desk.folder["empty"]).kind == "classifier")
  }

  @Test func twoOutputsCannotBeOneFile() throws {
    var request = TrainingRequest(data: [desk["train.csv"]], output: desk["m.md"])
    request.report = desk.folder.url.path + "/./m.md"
    #expect(throws: GlossaError.self) { try request.run(ClassifierSettings()) }
    #expect(try !desk.folder.names().contains("m.md"))
  }

  @Test func aFailedJobKeepsAllItsOldOutputs() throws {
    try desk.folder.write("mistakes.csv", "old")
    var request = EvaluationRequest(model: try desk.classifier(), data: desk["test.csv"])
    request.errors = desk["mistakes.csv"]
    request.requirements = [Requirement(.spanF1, bound: 0.5)]
    #expect(throws: GlossaError.self) { try request.run() }
    #expect(try desk.folder.read("mistakes.csv") == "old")
  }

  @Test func aRenameThatFailsUndoesTheEarlierOnes() throws {
    try desk.folder.write("a", "old")
    var files = try ["a", "b", "c"].map { try AtomicFile(path: desk[$0], holding: Array("new".utf8)) }
    // No file can be renamed over a folder.
    try desk.folder.write("c/inside", "")
    #expect(throws: GlossaError.self) { try AtomicFile.commit(together: files) }
    files = []
    #expect(try desk.folder.read("a") == "old")
    #expect(try desk.folder.names() == ["a", "c", "names.conll", "test.csv", "train.csv"])
  }
}
