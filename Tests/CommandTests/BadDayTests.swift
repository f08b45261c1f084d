import Glossa
import GlossaTestSupport
import Testing

/// Kills, full disks and races. Nothing may crash, hang, or damage a file that was there.
struct BadDayTests {
  let glossa: CommandRunner
  let model: Data

  init() throws {
    glossa = try CommandRunner()
    try glossa.folder.write("a.csv", "text,label\ngood film,yes\ngood book,yes\nbad film,no\nbad book,no\n")
    try glossa.folder.write("b.csv", "text,label\ngood day,up\ngood week,up\nbad day,down\nbad week,down\n")
    try #require(try glossa("train", "classifier", "a.csv", "-o", "m.glossa").status == 0)
    model = try Data(contentsOf: glossa.folder["m.glossa"])
  }

  @Test(arguments: ["KILL", "INT", "TERM", "HUP"])
  func aSignalDuringAWriteKeepsTheOldFile(signal: String) throws {
    try glossa.folder.write("out.txt", "old")
    let result = try run(
      """
      mkfifo in; glossa predict m.glossa -o out.txt <in & exec 3>in
      echo good >&3
      await 'test -s .glossa-*.tmp'
      kill -\(signal) $!; wait $! || kill -l $?
      """)
    #expect(result.lines == [signal])
    #expect(try glossa.folder.read("out.txt") == "old")
    // No process can tidy up after SIGKILL.
    #expect(try temporaryFiles().count == (signal == "KILL" ? 1 : 0))
  }

  @Test func aModelIsWholeWheneverItsWriterIsKilled() throws {
    let result = try run(
      """
      for pause in 0 0.001 0.002 0.003 0.004 0.006 0.008 0.012 0.02; do
        glossa edit m.glossa --author "$pause" >/dev/null & sleep $pause
        kill -KILL $! || true; wait $! || true
        glossa predict m.glossa good --json
      done
      """)
    #expect(try result.jsonLines.map { $0["label"] } == Array(repeating: "yes", count: 9))
  }

  @Test func controlCStopsTrainingAndKeepsTheOldModel() throws {
    let result = try run(
      """
      glossa train classifier '\(Checkout.url("Datasets/reviews.csv").path)' --folds 100 -o m.glossa 2>log &
      await 'grep -q reviews.csv log'
      kill -INT $!; wait $! || kill -l $?
      """)
    #expect(result.lines == ["INT"])
    try expectUntouchedModel()
  }

  @Test(arguments: ["train classifier b.csv -o m.glossa", "edit m.glossa --author Someone"])
  func aDiskThatFillsKeepsTheOldModel(command: String) throws {
    // The limit on a file's size fails a write part-way, as a full disk does. The pipe spares the messages.
    let result = try run("(ulimit -f 1; exec glossa \(command) 2>&1) | cat >&2")
    #expect(result.status == 1)
    #expect(result.errors.contains("error: m.glossa"))
    try expectUntouchedModel()
  }

  @Test(
    .enabled(if: FileManager.default.fileExists(atPath: "/dev/full")),
    arguments: [
      "train classifier a.csv -o /dev/full", "predict m.glossa good >/dev/full",
      "inspect m.glossa >/dev/full",
      "convert a.csv --to jsonl -o /dev/full", "evaluate m.glossa a.csv >/dev/full",
    ])
  func aFullDiskIsAnError(command: String) throws {
    let result = try run("glossa \(command)")
    #expect(result.status == 1)
    #expect(result.errors.lowercased().contains("space"))
  }

  @Test(arguments: ["predict m.glossa", "predict m.glossa --json", "tokenize"])
  func aClosedPipeEndsQuietly(command: String) throws {
    let result = try run("(yes good 2>/dev/null || true) | glossa \(command) | head -n 1")
    #expect(result.status == 0)
    #expect(result.lines.count == 1)
    #expect(result.errors.isEmpty)
  }

  @Test func ofTwoRunsThatWriteOnePathOneWinsWhole() throws {
    let result = try run(
      """
      glossa train classifier b.csv -o other.glossa; cp m.glossa first.glossa
      for round in 1 2 3; do
        glossa train classifier a.csv -o m.glossa & glossa train classifier b.csv -o m.glossa; wait $!
        cmp -s m.glossa first.glossa || cmp -s m.glossa other.glossa
      done
      """)
    #expect(result.status == 0, "\(result.errors)")
    #expect(try temporaryFiles().isEmpty)
  }

  @Test(arguments: [
    "glossa train classifier b.csv -o m.glossa >&2", "cp b.csv m.glossa", ": >m.glossa", "rm m.glossa",
  ])
  func aRunningPredictionKeepsItsModel(replacement: String) throws {
    let result = try run(
      """
      mkfifo in; glossa predict m.glossa --json <in >out & exec 3>in
      echo good >&3; await 'test -s out'
      \(replacement)
      echo good >&3; exec 3>&-; wait $!; cat out
      """)
    #expect(result.status == 0)
    #expect(try result.jsonLines.map { $0["label"] } == ["yes", "yes"])
    #expect(result.lines.first == result.lines.last)
  }

  @Test func loopsOfLinksInACorpusEnd() throws {
    for label in ["yes", "no"] { try glossa.folder.write("corpus/\(label)/1.txt", "It says \(label).") }
    let looped = try run("ln -s .. corpus/yes/up; ln -s . corpus/no/here; glossa check corpus --json")
    #expect(try looped.json["example_count"]?.integer == 2)

    let knotted = try run("ln -s itself corpus/no/itself; glossa check corpus")
    #expect(knotted.status == 1)
    #expect(knotted.errors.contains("corpus/no/itself"))
  }

  /// Runs a script whose background jobs take signals as at a terminal, and that can `await` a condition.
  private func run(_ script: String) throws -> CommandRunner.Result {
    try glossa.shell(
      """
      set -m -o pipefail
      await() { for _ in $(seq 12000); do eval "$1" 2>/dev/null && return; sleep 0.01; done; return 1; }
      \(script)
      """)
  }

  private func temporaryFiles() throws -> [String] {
    try glossa.folder.names().filter { $0.hasSuffix(".tmp") }
  }

  private func expectUntouchedModel() throws {
    #expect(try Data(contentsOf: glossa.folder["m.glossa"]) == model)
    #expect(try temporaryFiles().isEmpty)
  }
}
