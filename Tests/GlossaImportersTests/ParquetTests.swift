import Glossa
import GlossaImporters
import GlossaTestSupport
import Testing

/// Parquet through a mock of `duckdb`. A mock file is the format's mark, a line of metadata, and its rows.
struct ParquetTests {
  let folder: TemporaryFolder
  let options: ReadingOptions

  init() throws {
    folder = try TemporaryFolder()
    let script = """
      #!/bin/sh
      echo "$*" >> "$0.log"
      case "$*" in
        *parquet_kv_metadata*) sed -n 2p ;;
        *) awk '/^cut/ { print "IO Error: no footer" > "/dev/stderr"; exit 1 } NR > 2' ;;
      esac
      """
    // A program cannot start while another test's child still holds it open for writing, so `cp` writes it.
    let path = folder["duckdb"].path
    let draft = try folder.write("draft", script).path
    chmod(draft, 0o700)
    let copy = try ChildProcess(["cp", draft, path])
    while copy.readOutput() != nil {}
    try #require(copy.finish().succeeded)
    options = importing(duckDB: path)
  }

  @discardableResult
  func write(_ name: String, names: [String]? = nil, _ rows: String...) throws -> URL {
    let info: JSONValue? = names.map {
      ["info": ["features": ["text": [:], "label": ["names": JSONValue($0)]]]]
    }
    let metadata: JSONValue? = info.map { ["value": .string($0.text())] }
    return try folder.write(
      name, (["PAR1\u{15}", metadata?.text() ?? ""] + rows).joined(separator: "\n") + "\n")
  }

  @Test func readsShardsUnderTheNamesInTheirMetadata() throws {
    try write("set/data/train-00000-of-00002.parquet", names: ["neg", "pos"], #"{"text":"poor","label":0}"#)
    try write("set/data/train-00001-of-00002.parquet", names: ["neg", "pos"], #"{"text":"fine","label":1}"#)
    try write("set/data/test-00000-of-00001.parquet", names: ["neg", "pos"], #"{"text":"odd","label":-1}"#)
    let splits = try CorpusSplits<LabeledText>(contentsOf: folder["set"], options: options)
    #expect(splits.training.map(\.labels) == [["neg"], ["pos"]] && splits.test == nil)
    #expect(splits.training.summary.contains("Parquet (labels named by its metadata)"))
  }

  @Test func neverShowsTheProgramAFilesName() throws {
    let url = try write("it's*[1].parquet", #"{"text":"poor","label":"neg"}"#)
    #expect(try Corpus<LabeledText>(contentsOf: url, options: options).count == 1)
    let log = try folder.read("duckdb.log")
    #expect(log.contains("read_parquet('/dev/stdin')") && !log.contains(".parquet"))
  }

  @Test func takesNaNForAMissingValue() throws {
    let url = try write(
      "a.parquet", #"{"text":"\"NaN\\","label":1.0,"x":-Infinity}"#, #"{"text":"I","label":NaN,"x":[NaN]}"#)
    let corpus = try Corpus<LabeledText>(contentsOf: url, options: options)
    #expect(corpus.map(\.text) == [#""NaN\"#] && corpus.warnings.map(\.kind) == ["missing_label"])
  }

  @Test func stopsWhereTheProgramFails() throws {
    let url = try write("a.parquet", #"{"text":"poor","label":"neg"}"#, "cut")
    let message = refusal { try Corpus<LabeledText>(contentsOf: url, options: options) }
    #expect(message.contains("a.parquet: duckdb cannot read it") && message.contains("no footer"))
  }

  @Test func saysHowToInstallTheProgram() throws {
    let url = try write("a.parquet")
    let message = refusal {
      try Corpus<LabeledText>(contentsOf: url, options: importing(duckDB: folder["absent"].path))
    }
    #expect(message.contains("pip install duckdb-cli"))
  }
}
