import GlossaCorpora
import Testing

struct LabelCleanerTests {
  func labels(_ labels: [String], _ configure: Configure = { _ in }) throws -> Corpus<LabeledText> {
    try texts("text,label\n" + labels.map { "some text,\($0)\n" }.joined(), as: "data.csv", configure)
  }

  @Test func mergesSpellingsIntoTheMostFrequent() throws {
    let corpus = try labels(["POS", "pos", "pos ", "pos", "neg", "1", "1.0", "1"])
    #expect(corpus.labelCounts == ["pos": 4, "neg": 1, "1": 3])
    #expect(corpus.warnings.map { "\($0.kind) \($0.count)" } == ["merged_label 3"])
  }

  @Test func composesAccents() throws {
    #expect(try labels(["cafe\u{301}", "café"]).map(\.label.utf8.count) == [5, 5])
  }

  @Test func keepsSpellingsApartOnRequest() throws {
    #expect(try labels(["POS", "pos", "pos "]) { $0.keepsLabelsExact = true }.labelCounts.count == 3)
  }

  @Test func prefersKnownSpellings() throws {
    #expect(try labels(["POS", "POS"]) { $0.knownLabels = ["Pos"] }.labelCounts == ["Pos": 2])
  }

  @Test func mapsAndSelects() throws {
    let stars = ["1", "2.0", "3", "4", "5"]
    let map = ["1": "bad", "2": "bad", "5": "good"]
    #expect(
      try labels(stars) { ($0.labelMap, $0.excludedLabels) = (map, ["3"]) }.map(\.label) == [
        "bad", "bad", "4", "good",
      ])
    #expect(
      try labels(stars) { ($0.labelMap, $0.includedLabels) = (map, ["good", "4"]) }.map(\.label) == [
        "4", "good",
      ])
    #expect(try labels(stars) { $0.excludedLabels = ["6"] }.warningKinds == ["unknown_label"])
    expectError("5 rows", "not selected") { try labels(stars) { $0.includedLabels = ["6"] } }
  }

  @Test func splitsACellOnRequest() throws {
    #expect(try labels(["a; b", "b"]) { $0.labelSeparator = ";" }.map(\.labels) == [["a", "b"], ["b"]])
  }

  @Test func mapsTheLabelsOfTags() throws {
    let corpus = try sentences("Ann B-PER\nLee I-PER\nin O\nRome B-LOC\n", as: "data.conll") {
      ($0.labelMap, $0.excludedLabels) = (["PER": "Name"], ["LOC"])
    }
    #expect(corpus.marked == ["Ann/B-Name Lee/I-Name in Rome"])
  }
}
