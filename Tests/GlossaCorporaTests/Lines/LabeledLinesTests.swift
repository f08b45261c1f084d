import GlossaCorpora
import Testing

struct LabeledLinesTests {
  func file(_ pattern: String, labels: [String] = ["good", "bad"]) -> String {
    lines(8) {
      pattern.replacing("L", with: labels[$0 % 2]).replacing("T", with: "Kettle \($0), it is no \($0)")
    }
  }

  @Test(arguments: [
    "L T", "L: T", "T L", "T@L", "L ||| T", "T :: L", "L +++$+++ T", "L_!_T", "__label__L,T", "__label__L,T,",
    "\"T\",__label__L",
    "__label__L,\"T\"",
    "__label__L T __comment__ask Sam",
    "__comment__ask Sam __label__L T",
  ])
  func findsTheLabelInALine(pattern: String) throws {
    #expect(
      try texts(file(pattern), as: "a.txt").pairs.prefix(2) == [
        "good: Kettle 0, it is no 0", "bad: Kettle 1, it is no 1",
      ])
  }

  @Test(arguments: [["DESC:def", "HUM:ind"], ["0", "1"], ["sport", "music"]])
  func takesCodesAndSmallWordsBeforeSentences(labels: [String]) throws {
    #expect(try dataset(file("L T", labels: labels), as: "a.txt").rows.prefix(2).map(\.labels[0]) == labels)
  }

  @Test func sentencesThatStartAlikeHaveNoLabels() throws {
    let questions = lines(12) { "\(["what", "who"][$0 % 2]) is number \($0) of them \($0)" }
    #expect(try dataset(questions, as: "a.txt").format == .lines)
    let corpus = try texts(questions, as: "a.txt") { options in
      options.namedFormat = options.knownFormats.first { $0.name == "labeled-lines" }
    }
    #expect(corpus.labelCounts == ["what": 6, "who": 6])
    #expect(try rows(file("L T"), as: "a.txt")[0].text == "good Kettle 0, it is no 0")
  }

  @Test func readsARFF() throws {
    let file = #"""
      % Two kettles and a half
      @RELATION kettles
      @attribute 'the verdict' {good,bad}
      @attribute text string
      @data
      good,'It\'s fast, and smart'
      % a remark
      bad, "Leaks\nbadly", {2}
      ?,'Not tried yet'
      {1 'Sparse one'}
      """#
    #expect(
      try texts(file, as: "a.txt").pairs == [
        "good: It's fast, and smart", "bad: Leaks\nbadly", "good: Sparse one",
      ])
    expectError("a.arff:11", "2 values") { try texts(file + "\nbad,'never closed", as: "a.arff") }
  }

  @Test(arguments: [
    ("YAML", "examples:\n  - text: good film\n    label: pos\n"),
    ("TOML", "[[example]]\ntext = \"good film\"\nlabel = \"pos\"\n"),
    ("SQL", "-- dump\nCREATE TABLE t (text, label);\nINSERT INTO t VALUES ('good film', 'pos');\n"),
    ("libsvm", "+1 3:0.5 9:1\n-1 2:1 7:0.25\n"), ("Python", "TRAIN_DATA = [\n  ('good film', 'pos'),\n]\n"),
    ("Python", "{'text': 'good film', 'label': 'pos'}\n{'text': 'bad film', 'label': 'neg'}\n"),
    ("HTML", "<table>\n<tr><td>good film</td><td>pos</td></tr>\n</table>\n"),
    ("treebank", "(3 (2 It) (3 (2 is) (4 good)))\n(1 (2 So) (0 bad))\n"),
  ])
  func namesStructureThatItDoesNotRead(name: String, contents: String) throws {
    expectError(name, "`format: lines`") { try dataset(contents, as: "a.txt") }
    if name != "HTML" { expectError(name) { try rows(contents, as: "a.txt") } }
    #expect(try rows(contents, as: "a.txt") { $0.format = .lines }.count == contents.count { $0 == "\n" })
  }

  @Test(arguments: [
    ("a.md", "---\ntitle: Kettles\ntags:\n  - tea\n---\n"),
    ("a.txt", "Shopping:\n- tea\n- milk\nDone:\n- bread\n"),
    ("a.txt", "ann: hello there\nbob: good day\n"), ("a.txt", "<user> look at this <url>\n<user> so good\n"),
    ("a.txt", "<p>Good film</p>\n<p>Bad film</p>\n"), ("a.txt", "Set the table\nCopy that (please)\n"),
  ])
  func readsProseAsLines(name: String, contents: String) throws {
    #expect(try rows(contents, as: name).map(\.text) == contents.split(separator: "\n").map(String.init))
  }

  @Test(arguments: ["a.txt", "a.tsv", "a.csv"], ["", "label text\n", "main_class sentence\r\n"])
  func readsLabeledLinesUnderAHeaderOrATablesName(name: String, header: String) throws {
    let file =
      header + "ASK:time When is tea\nASK:place Where is tea\nASK:time Is it late\nASK:place Is it far\n"
    let corpus = try texts(file, as: name)
    #expect(corpus.pairs.first == "ASK:time: When is tea" && corpus.count == 4 && corpus.warnings.isEmpty)
    #expect(corpus.locations[0].line == (header.isEmpty ? 1 : 2))
  }
}
