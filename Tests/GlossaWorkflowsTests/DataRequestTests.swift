import GlossaWorkflows
import Testing

struct DataRequestTests {
  private let desk: Desk

  init() throws { desk = try Desk() }

  @Test func checkingCountsLabelsAndListsProblems() throws {
    let result = try CheckRequest(DatasetInput([desk["test.csv"]])).run()
    #expect(result.profile.labelCounts == ["fruit": 1, "tool": 3])
    #expect(try result.parsed["problems"]?.array?.contains { $0["kind"] == "rare_label" } == true)
  }

  @Test func aStreamGetsJSONLines() throws {
    var bytes: [UInt8] = []
    let result = try ConversionRequest(DatasetInput([desk["test.csv"]])).write(to: .stream { bytes += $0 })
    #expect(bytes.starts(with: #"{"text":"ripe fig","label":"fruit"}"#.utf8))
    #expect(result.json == #"{"output":null,"format":"jsonl","example_count":4}"#)
  }

  @Test func aKeyThatFirstAppearsLateIsKept() throws {
    let rows = (0..<6000).map { #"{"text":"row number \#($0) of this file","label":"\#($0 % 2)"}"# }
    try desk.folder.write(
      "late.jsonl", rows.joined(separator: "\n") + "\n" + #"{"text":"last","label":"0","note":"kept"}"#)
    var request = ConversionRequest(DatasetInput([desk["late.jsonl"]]))
    request.keepsColumns = true
    try request.write(to: .file(desk["late.csv"]))
    let table = try desk.folder.read("late.csv")
    #expect(table.hasPrefix("text,label,note\n") && table.hasSuffix("last,0,kept\n"))
  }

  @Test(arguments: ["SHOP", "3"], [false, true])
  func theGroupsAreWrittenOnce(column: String, keepsColumns: Bool) throws {
    var request = SplitRequest(DatasetInput([desk["train.csv"]]), output: desk["parts"])
    request.input.reading.groupColumn = column
    request.outputFormat = .csv
    request.keepsColumns = keepsColumns
    #expect(try request.run(in: desk.context).parts.map(\.role) == [.training, .test])
    let lines = try desk.folder.read("parts/test.csv").split(separator: "\n")
    #expect(lines[0] == "text,label,shop" && lines[1].contains(",shop "))
    #expect(!desk.notices.contains { $0.message.hasPrefix("Left out") })
  }

  @Test func aFormatWithNoPlaceForGroupsSaysSo() throws {
    var request = ConversionRequest(DatasetInput([desk["train.csv"]]))
    request.input.reading.groupColumn = "shop"
    try request.write(to: .file(desk["out.fasttext"]), in: desk.context)
    #expect(desk.warningKinds.contains("lost_groups"))
  }

  @Test func labelledFoldersAreWrittenAllOrNone() throws {
    try desk.folder.write("parts/test/old/1.txt", "old")
    var request = SplitRequest(DatasetInput([desk["train.csv"]]), output: desk["parts"])
    request.outputFormat = .folders
    #expect(throws: GlossaError.self) { try request.run() }
    #expect(try FileManager.default.contentsOfDirectory(atPath: desk["parts"]) == ["test"])
  }
}
