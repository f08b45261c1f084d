import Glossa
import GlossaTestSupport
import Testing

struct MaximumMemoryTests {
  private let glossa: CommandRunner

  init() throws {
    glossa = try CommandRunner()
    let rows = topicalTexts(count: 300, labelCount: 3, seed: 1).map { "\($0.text),\($0.labels[0])\n" }
    try glossa.folder.write("a.csv", "text,label\n" + rows.joined())
    try glossa.shell("mkdir scratch")
  }

  @Test func standardInputGivesTheModelOfAFile() throws {
    let result = try glossa.shell(
      """
      export TMPDIR=scratch
      glossa train classifier a.csv -o a.glossa --max-memory 60MB --json
      gzip -c a.csv | glossa train classifier - -o b.glossa --max-memory 60MB --json --threads 1
      rmdir scratch
      """)
    #expect(result.status == 0, "\(result.errors)")
    #expect(
      try result.jsonLines.count == 2
        && result.jsonLines[0]["fingerprint"] == result.jsonLines[1]["fingerprint"])
  }

  @Test func aKilledRunLeavesNothingBehind() throws {
    // More than a pipe holds has been written, so the run has begun to read.
    let result = try glossa.shell(
      """
      mkfifo in; TMPDIR=scratch glossa train classifier - -o a.glossa --max-memory 60MB <in & exec 3>in
      for copy in $(seq 100); do cat a.csv; done >&3
      kill -KILL $!; wait $! || kill -l $?
      rmdir scratch
      """)
    #expect(result.status == 0 && result.lines == ["KILL"])
  }

  @Test(arguments: [
    ("ulimit -f 1; export TMPDIR=scratch", "Free some space"), ("export TMPDIR=absent", "Set TMPDIR"),
  ])
  func aFolderThatCannotBeWrittenIsAnError(setUp: String, remedy: String) throws {
    let result = try glossa.shell(
      "set -o pipefail; (\(setUp); exec glossa train classifier a.csv -o a.glossa --max-memory 60MB 2>&1) | cat >&2"
    )
    #expect(result.status == 1)
    #expect(result.errors.contains("a temporary file") && result.errors.contains(remedy))
  }

  @Test func tooSmallABudgetNamesTheFlag() throws {
    let result = try glossa("train", "classifier", "a.csv", "-o", "a.glossa", "--max-memory", "1MB")
    #expect(result.status != 0)
    #expect(result.errors.contains(/Give --max-memory \d+MB or more/))
  }
}
