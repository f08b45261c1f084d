import Glossa
import GlossaTestSupport
import Testing

@testable import GlossaCorpora

struct FolderLayoutTests {
  static let files = [
    ("neg/1.txt", "bad"), ("pos/1.txt", "good"), ("pos/.hidden", "x"), ("notes.txt", "x"), (".git/HEAD", "x"),
  ]
  let pairs = ["neg: bad", "pos: good"]

  @Test func readsLabelledFoldersWithoutHiddenOrLooseFiles() throws {
    let corpus = try texts(files: Dictionary(uniqueKeysWithValues: Self.files))
    #expect(
      corpus.pairs == pairs && corpus.map(\.id) == ["neg/1.txt", "pos/1.txt"] && corpus.warnings.isEmpty)
  }

  @Test func readsArchivesInPlace() throws {
    let wrapped =
      Self.files.map { (String(repeating: "w", count: 120) + "/" + $0, $1) } + [("__MACOSX/pos/._1.txt", "x")]
    #expect(try texts(bytes: Archives.zip(wrapped), as: "data.zip").pairs == pairs)
    #expect(try texts(bytes: Archives.gzip(Archives.tar(wrapped)), as: "data.tar.gz").pairs == pairs)
    #expect(
      try texts(
        bytes: Archives.zip([("README.md", "x"), ("../a.csv", "text,label\nbad,neg\ngood,pos")]),
        as: "data.zip"
      ).pairs == pairs)
    let members = Archives.gzip(Array("text,label\nbad,neg\n".utf8)) + Archives.gzip(Array("good,pos\n".utf8))
    #expect(try texts(bytes: members, as: "data.csv.gz").pairs == pairs)
  }

  @Test(arguments: [
    ["train/a/1.txt": "one", "train/b/1.txt": "two", "test/a/1.txt": "three", "README": "x"],
    ["set/x-train.csv": "text,label\none,a\ntwo,b", "set/x-test.jsonl": #"{"text": "three", "label": "A"}"#],
    ["s.train": "__label__a one\n__label__b two", "s.test": "__label__a three"],
  ])
  func findsTheSplitThatAFolderHolds(files: [String: String]) throws {
    let splits = try withFiles(files.mapValues { Array($0.utf8) }) {
      try CorpusSplits<LabeledText>(contentsOf: $0)
    }
    #expect(
      splits.training.pairs == ["a: one", "b: two"] && splits.test?.pairs == ["a: three"]
        && splits.validation == nil)
    #expect(try texts(files: files) { $0.part = .test }.count == 1)
  }

  @Test func aTestPartWithoutLabelsIsPassedOver() throws {
    let files = ["train.csv": "text,label\none,a\ntwo,b", "test.csv": "id,text\n1,three"].mapValues {
      Array($0.utf8)
    }
    let splits = try withFiles(files) { try CorpusSplits<LabeledText>(contentsOf: $0) }
    #expect(splits.test == nil && splits.training.warningKinds == ["unlabeled_part"])
  }

  @Test func trainAndTestMayBeLabels() throws {
    #expect(
      try texts(files: ["train/1.txt": "a", "test/1.txt": "b", "bus/1.txt": "c"]).pairs == [
        "bus: c", "test: b", "train: a",
      ])
  }

  @Test func joinsTheDataFilesOfAFolder() throws {
    #expect(
      try texts(files: ["more.csv": "text,label\nbad,neg", "train.tsv": "text\tlabel\ngood\tpos"]).pairs
        == pairs)
  }

  @Test func endsALoopOfLinks() throws {
    let folder = try TemporaryFolder()
    for (path, text) in Self.files { try folder.write(path, text) }
    symlink(folder.url.path, folder["pos/loop"].path)
    #expect(try Corpus<LabeledText>(contentsOf: folder.url).pairs == pairs)
  }

  @Test func refusesDamagedArchives() {
    let zip = Archives.zip([("a.csv", "text,label\nbad,neg\ngood,pos")])
    expectError("data.zip", "cut short") { try texts(bytes: zip.dropLast(30), as: "data.zip") }
    expectError("damaged") {
      try texts(bytes: Archives.zip([("a.csv", "text,label\nbad,neg")], declaredSize: 3), as: "data.zip")
    }
    expectError("data.gz", "cut short") {
      try texts(bytes: Archives.gzip(Array("text,label\nbad,neg".utf8)).dropLast(9), as: "data.gz")
    }
    expectError("data.tar", "cut short") {
      try texts(bytes: Array(Archives.tar(Self.files).prefix(1100)), as: "data.tar")
    }
  }

  @Test func refusesExpansionPastTheLimit() throws {
    expectError("expands past the limit") {
      try texts(bytes: Archives.zip([("a.csv", "x")], declaredSize: 1 << 31), as: "data.zip")
    }
    let member = Archives.gzip([UInt8](repeating: 0, count: 1 << 20))
    expectError("expands past the limit") {
      try texts(bytes: Array(repeatElement(member, count: 400).joined()), as: "data.gz")
    }
    let budget = ExpansionBudget()
    try budget.spend(Limits.freeExpansion - 10, on: "a")
    let source = MemorySource(Archives.gzip([UInt8](repeating: 0, count: 100))[...])
    expectError("expands past the limit") {
      try InflatingSource(source, wrapper: .gzip, name: "a", budget: budget).read()
    }
  }
}
