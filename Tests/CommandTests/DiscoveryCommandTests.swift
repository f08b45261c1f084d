import Glossa
import GlossaTestSupport
import Testing

/// A folder with unlabelled tickets on four themes, and the word vectors that read them.
struct ThemeFolder {
  var glossa: CommandRunner
  let texts = Themes.texts(count: 60)

  init() throws {
    glossa = try CommandRunner()
    glossa.environment = ["GLOSSA_CACHE": glossa.folder["cache"].path]
    try glossa.folder.write("themes.vec", Themes.vectorFile)
    try glossa.folder.write("pool.csv", "id,text\n" + texts.enumerated().map { "T\($0),\($1)\n" }.joined())
  }

  /// Runs `glossa` with the words of `line`, and the encoder.
  func run(_ line: String) throws -> CommandRunner.Result {
    try glossa.shell("glossa \(line) --embedding themes.vec")
  }

  func writeLabels(of rows: some Sequence<Int>, to name: String) throws {
    try glossa.folder.write(
      name, "text,label\n" + rows.map { "\(texts[$0]),\(Themes.names[$0 % 4])\n" }.joined())
  }

  func lines(of name: String) throws -> [String] {
    try glossa.folder.read(name).split(separator: "\n").map(String.init)
  }
}

struct DiscoverCommandTests {
  @Test func theRowsTrainWithTopicsNamedAndMerged() throws {
    let desk = try ThemeFolder()
    let topics = try #require(desk.run("discover pool.csv -o topics.csv --json").json["topics"]?.array)
    #expect(
      topics.map { $0["topic"]?.integer } == [1, 2, 3, 4] && topics.allSatisfy { $0["count"]?.integer == 15 })
    #expect(topics[0].members?.map(\.key) == ["topic", "count", "keywords", "examples"])
    #expect(
      try desk.lines(of: "topics.csv").map { $0.prefix { $0 != "," } } == ["id"] + (0..<60).map { "T\($0)" })
    let trained = try desk.glossa.shell(
      "glossa train classifier topics.csv --map-label 1,2=a --map-label 3=b -o M.glossa --json")
    #expect(try trained.json["labels"] == ["4", "a", "b"])
  }

  @Test func aTableWithoutAHeaderGetsOneThatTrains() throws {
    let desk = try ThemeFolder()
    try desk.glossa.folder.write("bare.csv", desk.texts.enumerated().map { "\($0 % 2),\($1)\n" }.joined())
    _ = try desk.run("discover bare.csv -o topics.csv")
    #expect(try desk.lines(of: "topics.csv")[0] == "column_1,text,topic")
    let trained = try desk.glossa("train", "classifier", "topics.csv", "-o", "M.glossa", "--json")
    #expect(try trained.json["labels"] == ["1", "2", "3", "4"])
  }

  @Test func emptyRowsChangeNothing() throws {
    let desk = try ThemeFolder()
    try desk.glossa.folder.write("gaps.csv", desk.lines(of: "pool.csv").joined(separator: "\n,\n"))
    #expect(
      try desk.run("discover gaps.csv --json").json["topics"]
        == desk.run("discover pool.csv --json").json["topics"])
  }

  @Test func cachedFreshAndUncachedRunsWriteTheSameBytes() throws {
    var desk = try ThemeFolder()
    func outputs() throws -> [String] {
      let printed = try desk.run("discover pool.csv -o topics.jsonl --report topics.html").output
      return try [printed, desk.glossa.folder.read("topics.jsonl"), desk.glossa.folder.read("topics.html")]
    }
    let fresh = try outputs()
    #expect(try desk.glossa.shell("ls cache/vectors").lines.count == 1)
    #expect(try outputs() == fresh)
    desk.glossa.environment = ["GLOSSA_CACHE": desk.glossa.folder["pool.csv"].path]
    #expect(try outputs() == fresh && desk.run("discover pool.csv").errors.contains("not cached"))
  }

  @Test func everyRowKeepsItsColumnsAndItsTextStaysText() throws {
    let desk = try ThemeFolder()
    try desk.glossa.folder.write(
      "odd.jsonl",
      """
      {"text": "owl <script>alert(1)</script> \\"wren\\"", "Topic": "old", "more": {"n": 1.50}}
      {"text": ""}
      {"text": "=saw()"}
      """)
    let result = try desk.run(
      "discover odd.jsonl --markup none --topics 5 -o out.jsonl --report out.html --json")
    #expect(try result.json["warnings"]?.array?.map { $0["kind"] } == ["missing_text", "fewer_topics"])
    #expect(
      try desk.lines(of: "out.jsonl")[0].contains(#""previous_topic":"old","more":{"n":1.50},"topic":"#))
    #expect(try desk.lines(of: "out.jsonl")[1] == #"{"text":"","topic":1}"#)
    #expect(try !desk.glossa.folder.read("out.html").contains("<script>alert"))
    _ = try desk.run("discover odd.jsonl -o out.csv")
    #expect(try desk.lines(of: "out.csv")[3].hasPrefix(#""'=saw()""#))
  }

  @Test(arguments: [
    ("pool.csv -o pool.csv", "would replace"), ("pool.csv -o out.xlsx", ".csv or .tsv"),
    ("pool.csv --report out.md", ".html"), ("/dev/null", "no texts"),
  ])
  func badRequestsAreRefused(arguments: String, message: String) throws {
    let result = try ThemeFolder().run("discover " + arguments)
    #expect(result.status != 0 && result.errors.contains(message), "\(result.errors)")
  }
}

struct SelectCommandTests {
  @Test(arguments: ["", "--random"])
  func rowsComeAsTheyWereAndNeverTwice(option: String) throws {
    let desk = try ThemeFolder()
    try desk.writeLabels(of: 0..<45, to: "done.csv")
    try desk.glossa.folder.write("seen.txt", desk.texts[45..<50].joined(separator: "\n"))
    let result = try desk.run(
      "select pool.csv --count 30 --labeled seen.txt --labeled done.csv -o next.csv --json \(option)")
    #expect(try result.json["strategy"] == (option.isEmpty ? "uncertain" : "random"))
    #expect(try result.json["warnings"]?.array?.map { $0["kind"] } == ["no_labels", "fewer_rows"])
    let pool = try desk.lines(of: "pool.csv")
    #expect(try desk.lines(of: "next.csv").sorted() == (pool.prefix(1) + pool.suffix(10)).sorted())
  }

  @Test func aSpreadsheetsOwnLabelsCount() throws {
    let desk = try ThemeFolder()
    let rows = desk.texts.enumerated().map { "\($1);\($0 % 4 < 3 ? Themes.names[$0 % 4] : "")\n" }
    try desk.glossa.folder.write("half.csv", "Text;Label\n" + rows.joined())
    let chosen = try desk.run("select half.csv --count 5 -o -").jsonLines.compactMap { $0["Text"]?.string }
    #expect(chosen.map { desk.texts.firstIndex(of: $0).map { $0 % 4 } } == [3, 3, 3, 3, 3])
  }

  @Test func labelsAreNotOverwritten() throws {
    let desk = try ThemeFolder()
    for _ in 0..<2 { #expect(try desk.run("select pool.csv --count 4 -o round.csv").status == 0) }
    try desk.writeLabels(of: 0..<4, to: "round.csv")
    let refused = try desk.run("select pool.csv --count 4 -o round.csv")
    #expect(refused.status == 2 && refused.errors.contains("labels or notes for 4 rows"))
    try desk.glossa.folder.write(
      "notes.csv", "id,text,my notes\nT0,\(desk.texts[0]),sweet\nT1,\(desk.texts[1]),\n")
    for command in ["select pool.csv --count 4", "discover pool.csv"] {
      #expect(try desk.run(command + " -o notes.csv").errors.contains("labels or notes for 1 row,"))
    }
    try desk.writeLabels(of: 0..<8, to: "all.csv")
    #expect(try desk.run("select pool.csv --count 4 --labeled all.csv -o round.csv").status == 0)
  }
}
