import GlossaCorpora
import Testing

struct ClassNamingTests {
  let rows = #"{"text": "poor", "label": 0}"# + "\n" + #"{"text": "fine", "label": 1}"#
  let tagged = #"{"tokens": ["Ann", "Lee", "left"], "ner_tags": [1, 2, 0]}"#

  func features(_ names: String) -> String {
    #"{"features": {"text": {"dtype": "string"}, "label": {"names": \#(names), "_type": "ClassLabel"}}}"#
  }

  @Test func namesLabelsFromTheMetadataBesideOrAbove() throws {
    let info = features(#"["neg", "pos"]"#)
    let files = ["dataset_info.json": info, "data/train-00000-of-00001.jsonl": rows]
    let corpus = try texts(files: files)
    #expect(corpus.pairs == ["neg: poor", "pos: fine"] && corpus.warnings.isEmpty)
    #expect(corpus.summary.contains("labels named by dataset_info.json"))
    #expect(try texts(bytes: Archives.zip(files.map { ($0, $1) }), as: "a.zip").pairs == corpus.pairs)
    #expect(
      try texts(files: ["dataset_info.json": info, "a.csv": "text,label\npoor,0\nodd,-1\nfine,1"]).pairs
        == corpus.pairs)
  }

  @Test func picksTheConfigurationThatTheFolderNames() throws {
    let infos = #"{"cola": \#(features(#"["bad", "good"]"#)), "sst2": \#(features(#"["neg", "pos"]"#))}"#
    #expect(
      try texts(files: ["dataset_infos.json": infos, "sst2/train.jsonl": rows]).pairs[0] == "neg: poor")
    #expect(
      try texts(files: ["dataset_infos.json": infos, "other/train.jsonl": rows]).warningKinds == [
        "numbered_labels"
      ])
  }

  @Test func keepsNumbersForWhoeverUsesThem() throws {
    let files = ["dataset_info.json": features(#"["neg", "pos"]"#), "a.jsonl": rows]
    #expect(try texts(files: files) { $0.knownLabels = ["0", "1"] }.pairs[0] == "0: poor")
    #expect(try texts(files: files) { $0.labelMap = ["0": "bad"] }.pairs == ["bad: poor", "1: fine"])
  }

  @Test func givesEveryPartNamesThatAreNumbersToo() throws {
    let files = ["dataset_info.json": features(#"["1", "2"]"#), "train.jsonl": rows, "test.jsonl": rows]
    let splits = try withFiles(files.mapValues { Array($0.utf8) }) {
      try CorpusSplits<LabeledText>(contentsOf: $0)
    }
    #expect(splits.training.pairs == ["1: poor", "2: fine"] && splits.test?.pairs == splits.training.pairs)
  }

  @Test func namesTagsFromMetadataOrByTheRecipe() throws {
    let info =
      #"{"features": {"ner_tags": {"feature": {"names": ["O", "B-PER", "I-PER"]}, "_type": "Sequence"}}}"#
    #expect(
      try sentences(files: ["dataset_info.json": info, "a.jsonl": tagged]).map(\.tags) == [
        ["B-PER", "I-PER", "O"]
      ])
    let mapped = try sentences(tagged, as: "a.jsonl") {
      $0.labelMap = ["0": "O", "1": "B-PER", "2": "I-PER"]
    }
    #expect(mapped.map(\.tags) == [["B-PER", "I-PER", "O"]] && mapped.warnings.isEmpty)
  }

  @Test func keepsMinusOneWhereItIsALabel() throws {
    let sorted = "text,label\n" + String(repeating: "so poor,-1\n", count: 5000) + "so fine,1"
    #expect(try texts(sorted).labelCounts == ["-1": 5000, "1": 1])
    #expect(try texts("text,label\nso poor,-1") { $0.knownLabels = ["-1", "1"] }.count == 1)
  }

  @Test func joinsShardsAndWarnsOfMissingOnes() throws {
    let corpus = try texts(files: [
      "train-00000-of-00003.jsonl": rows, "train-00002-of-00003.jsonl": rows,
      "test-00000-of-00001.jsonl": rows,
    ])
    #expect(corpus.count == 4 && corpus.warnings[0].message.contains("train: read 2 of its 3 shards"))
  }

  @Test func namesWhatIsNotTheData() {
    expectError("git lfs pull") {
      try texts("version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9", as: "a.parquet")
    }
    expectError("Arrow", "to_parquet()") {
      try withFiles([
        "data-00000-of-00001.arrow": [255, 255, 255, 255, 8, 2, 0, 0], "state.json": Array("{}".utf8),
      ]) {
        try Corpus<LabeledText>(contentsOf: $0)
      }
    }
  }

  @Test func pointsToAColumnOfNamesAndToOneConfiguration() throws {
    let corpus = try texts(#"{"text": "poor", "label": 0, "label_text": "neg"}"# + "\n" + rows, as: "a.jsonl")
    #expect(corpus.warnings.first?.message.contains("`labelColumn: label_text`") == true)
    let files = ["a/train.jsonl": rows, "a/test.jsonl": rows, "b/train.jsonl": rows, "b/test.jsonl": rows]
    expectError("Name one of the folders", "/a.") { try texts(files: files) }
  }

  @Test func readsOnlyTheDataOfARepository() throws {
    let infos = #"{"a": \#(features(#"["neg", "pos"]"#)), "b": \#(features(#"["neg", "pos"], "id": null"#))}"#
    let corpus = try texts(files: [
      "dataset_infos.json": infos, "data/train.jsonl": rows, "tools/a.py": "pass", "tools/b.py": "pass",
    ])
    #expect(corpus.pairs == ["neg: poor", "pos: fine"] && corpus.warningKinds == ["outside_data"])
  }
}
