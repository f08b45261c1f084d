import Glossa
import GlossaCorpora
import GlossaTestSupport
import Testing

struct DataWriterTests {
  /// Makes awkward texts from a seed.
  struct Author {
    static let words = [
      "plain", "words", "é", "北京", "😀", "it's", "\"q\"", "'", "=1+1", "-x", "@a", "a,b", ";", "|", "\\",
      "[x]", "#", "{\"", "7",
    ]
    var generator: SeededGenerator

    mutating func pick(_ choices: [String]) -> String { choices[generator.integer(below: choices.count)] }
    mutating func tokens() -> [String] { (0...generator.integer(below: 6)).map { _ in pick(Self.words) } }
    mutating func text(gaps: [String]) -> String {
      tokens().reduce(pick(Self.words)) { $0 + pick(gaps) + $1 }
    }
  }

  func readBack<Example: CorpusExample>(_ rows: [DataRow], as format: DataFormat) throws -> [Example] {
    let folder = try TemporaryFolder()
    let url = folder["data." + (format == .inline ? "txt" : format.rawValue)]
    try DataWriter(format: format).write(rows, to: url)
    return try withExtendedLifetime(folder) { try Corpus<Example>(contentsOf: url).examples }
  }

  @Test(arguments: [DataFormat.jsonLines, .json, .csv, .tsv, .fastText, .folders])
  func labelledTextsReadBack(format: DataFormat) throws {
    let isPlain = format == .fastText
    let labels = ["a", "=b", "../x", "-1", "c/%41", ".d", "[1]", "train"] + (isPlain ? [] : ["e, f"])
    for seed in 0..<15 as Range<UInt64> {
      var author = Author(generator: SeededGenerator(seed: seed))
      let examples = (0..<1 + 2 * Int(seed)).map { _ in
        LabeledText(
          text: author.text(gaps: isPlain ? [" "] : [" ", " ", "\n", "\r\n", "\t", "  "]),
          labels: Set(
            [author.pick(labels)] + (seed % 3 == 0 && format != .folders ? [author.pick(labels)] : [])
          ).sorted())
      }
      let found: [LabeledText] = try readBack(examples.map(\.row), as: format)
      let (expected, actual) = (Corpus(examples).pairs, Corpus(found).pairs)
      #expect(format == .folders ? actual.sorted() == expected.sorted() : actual == expected)
    }
  }

  @Test(arguments: [DataFormat.jsonLines, .json, .csv, .tsv, .conll])
  func taggedSentencesReadBack(format: DataFormat) throws {
    for seed in 0..<15 as Range<UInt64> {
      var author = Author(generator: SeededGenerator(seed: seed))
      let examples = (0...seed).map { _ in
        let tokens = author.tokens()
        return TaggedSentence(
          tokens: tokens, tags: tokens.map { _ in author.pick(["O", "O", "B-X", "B-Y"]) })
      }
      #expect(try readBack(examples.map(\.row), as: format) == examples)
    }
  }

  @Test(arguments: [DataFormat.jsonLines, .json, .csv, .inline])
  func textsAndOffsetsReadBack(format: DataFormat) throws {
    for seed in 0..<15 as Range<UInt64> {
      var author = Author(generator: SeededGenerator(seed: seed))
      let lines = (0...seed).map { _ in
        let (before, inside) = (author.text(gaps: [" ", "  ", ""]), author.text(gaps: [" "]))
        let span = MarkedSpan(
          range: before.utf8.count..<before.utf8.count + inside.utf8.count, label: author.pick(["X", "Y z"]))
        return InlineSpans.markup(before + inside + author.text(gaps: [" "]), spans: [span])
      }
      let dataset = try withFiles(["a.txt": Array(lines.joined(separator: "\n").utf8)]) {
        try Dataset(contentsOf: [$0], as: .taggedSentence)
      }
      #expect(dataset.rows.count == lines.count)
      #expect(try readBack(dataset.rows, as: format) == dataset.corpus(of: TaggedSentence.self).examples)
    }
  }

  @Test func formulasStayText() {
    #expect(
      CSVWriter().line(["=1+1", "@a", "-1", "+x", "'=b", "a;=b", "plain"])
        == #""'=1+1","'@a",-1,"'+x","''=b","a;=b",plain"# + "\n")
  }

  @Test func labelsCannotLeaveTheOutputFolder() throws {
    let folder = try TemporaryFolder()
    let rows = ["../x", "..", "/etc"].map { DataRow(text: "a", labels: [$0]) }
    try DataWriter(format: .folders).write(rows, to: folder["out"])
    #expect(try folder.names() == ["out"])
    #expect(
      try Corpus<LabeledText>(contentsOf: folder["out"]).labelCounts == ["../x": 1, "..": 1, "/etc": 1])
    expectError("not empty") { try DataWriter(format: .folders).write(rows, to: folder["out"]) }
  }

  @Test func saysWhatAFormatCannotHold() throws {
    var output: [UInt8] = []
    let row = DataRow(text: "a\n__label__b", labels: ["x y"])
    let warnings = try DataWriter(format: .fastText).write([row]) { output += $0 }
    #expect(String(decoding: output, as: UTF8.self) == "__label__x_y a _label__b\n")
    #expect(warnings.map(\.kind) == ["changed_label", "changed_text"])
    expectError("no tags or spans") { try DataWriter(format: .conll).write([row]) { _ in } }
  }
}
