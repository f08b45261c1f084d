import Glossa
import Testing

/// Every row gets exactly one answer, so that answers can be pasted beside their rows.
struct OneAnswerTests {
  private let glossa: CommandRunner

  init() throws {
    let bench = try Workbench()
    try bench.addTagger()
    glossa = bench.glossa
    try glossa.folder.write("vectors.txt", "card 1 0\nrefund 0 1\n")
    // As pandas writes a missing value in a table of one column.
    try glossa.folder.write("missing.csv", "text\nmy card is lost\n\"\"\nrefund please\n")
    try glossa.folder.write("missing.txt", "my card is lost\n\nrefund please\n")
  }

  @Test(
    arguments: [
      "predict Things.glossa", "predict Things.glossa --json", "predict Things.glossa --to csv | tail -n +2",
      "predict Names.glossa", "predict Names.glossa --json", "predict builtin:lemma",
      "analyze --only language --json", "analyze --only language --to tsv | tail -n +2",
      "tokenize", "tokenize --unit sentence", "tokenize --json",
      "embed --embedding vectors.txt", "embed --embedding vectors.txt --json",
    ])
  func anEmptyRowIsAnswered(command: String) throws {
    let pipeline = command.split(separator: "|")
    for input in ["--input missing.csv", "<missing.txt"] {
      let stages = ["glossa \(pipeline[0]) \(input)"] + pipeline.dropFirst().map(String.init)
      let result = try glossa.shell(stages.joined(separator: "|"))
      #expect(result.output.count { $0 == "\n" } == 3, "\(input): \(result.output)\(result.errors)")
    }
  }

  @Test func pipedJSONLinesAreNotTakenForTextInSilence() throws {
    let rows = #"{"text": "ripe fig"}\#n{"text": "steel nail"}\#n"#
    let raw = try glossa("predict", "Things.glossa", input: rows)
    #expect(raw.lines.count == 2 && raw.errors.split(separator: "\n").count == 1)
    #expect(raw.errors.hasPrefix("warning: standard input:1: ") && raw.errors.contains("pass --input -"))
    #expect(try !glossa("predict", "Things.glossa", "--input", "-", input: rows).errors.contains("warning"))
    #expect(try glossa("predict", "Things.glossa", "--format", "lines", input: rows).errors.isEmpty)
    #expect(try glossa("predict", "Things.glossa", input: "{laughs} a ripe fig\n").errors.isEmpty)
  }
}
