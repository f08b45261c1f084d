import Glossa
import Testing

/// Input past each stated limit is refused with a message, under a cap on memory.
///
/// The inputs are large, so these need the release executable that `make test` gives.
@Suite(.serialized, .enabled(if: ProcessInfo.processInfo.environment["GLOSSA_EXECUTABLE"] != nil))
struct LimitTests {
  struct Case: CustomTestStringConvertible {
    let testDescription: String
    /// A script that writes the file or folder `data`.
    let making: String
    var options = ""
    let message: String
  }

  private static let hugeWord = "head -c 70000000 /dev/zero | tr '\\0' a"
  private static let workbook = """
    mkdir -p data/xl/_rels
    echo '<sheet name="A" r:id="1"/>' >data/xl/workbook.xml
    echo '<Relationship Id="1" Target="s.xml"/>' >data/xl/_rels/workbook.xml.rels
    """

  static let cases = [
    Case(
      testDescription: "a row of a table", making: "(printf 'text,label\\na,b\\n\"'; \(hugeWord)) >data",
      options: "--format csv", message: "limit of 64 MB"),
    Case(
      testDescription: "a line of JSON", making: "(printf '{\"text\": \"'; \(hugeWord)) >data",
      options: "--format jsonl", message: "limit of 64 MB"),
    Case(
      testDescription: "a document",
      making: "mkdir -p data/a data/b; echo b >data/b/1.txt; \(hugeWord) >data/a/1.txt",
      message: "limit of 64 MB"),
    Case(
      testDescription: "labels", making: "seq 100001 | sed 's/.*/__label__& text/' >data", message: "100,000"),
    Case(
      testDescription: "columns", making: "(seq 20000 | paste -sd, -; seq 20000 | paste -sd, -) >data",
      options: "--format csv", message: "16,384"),
    Case(
      testDescription: "a sheet's cells",
      making: """
        \(workbook)
        (echo '<sheetData>'; seq 4000 | sed 's|.*|<row><c r="XFD&"><v>1</v></c></row>|'; echo '</sheetData>') \
          >data/xl/s.xml
        """, message: "50,000,000"),
    Case(
      testDescription: "expansion",
      making: """
        (printf '__label__a b'; head -c 9000000 /dev/zero | tr '\\0' ' '; echo) | gzip >part
        for _ in $(seq 200); do cat part; done >data
        """, message: "expands past the limit"),
    Case(
      testDescription: "archives in archives",
      making:
        "printf 'text,label\\na,b\\n' >0.csv; f=0.csv; for n in 1 2 3 4 5; do tar cf $n.tar $f; f=$n.tar; done; mv $f data",
      message: "archives"),
    Case(
      testDescription: "folders in folders",
      making: "deep=data/$(seq 70 | paste -sd/ -); mkdir -p $deep; echo a >$deep/1.txt", message: "deep"),
    Case(
      testDescription: "nested JSON", making: "head -c 1000000 /dev/zero | tr '\\0' '[' >data",
      options: "--format json", message: "deep"),
  ]

  @Test(arguments: cases)
  func isRefusedWithinAGigabyte(_ limit: Case) throws {
    let glossa = try CommandRunner()
    try #require(try glossa.shell(limit.making).status == 0)
    let result = try glossa.shell(
      "ulimit -d 1000000; glossa train classifier data \(limit.options) --threads 2 -o m.glossa")
    #expect(result.status == 1)
    #expect(result.errors.contains(limit.message))
  }
}
