import Glossa
import GlossaTestSupport
import Testing

struct LabelNamesCommandTests {
  private let desk: ThemeFolder

  init() throws {
    desk = try ThemeFolder()
    try desk.glossa.folder.write("names.txt", Themes.names.joined(separator: "\n"))
    try desk.writeLabels(of: 20..<60, to: "test.csv")
  }

  private func train(_ arguments: String = "", names: String = "names.txt") throws -> CommandRunner.Result {
    try desk.run("train classifier --label-names \(names) -o M.glossa --json \(arguments)")
  }

  private func accuracy(_ arguments: String, names: String = "names.txt") throws -> Double {
    try #require(train(arguments + " --test test.csv", names: names).json["test"]?["accuracy"]?.double)
  }

  @Test func namesAloneClaimNoAccuracyAndSayHowToGetOne() throws {
    let result = try train("--unlabeled pool.csv --report report.html").json
    #expect(result["validation"] == .null && result["test"] == .null && result["example_count"]?.integer == 0)
    let warnings = try #require(result["warnings"]?.array)
    #expect(
      warnings.map { $0["kind"] } == ["unmeasured"]
        && warnings[0]["message"]?.string?.contains("glossa evaluate") == true)
    #expect(try desk.glossa("predict", "M.glossa", "owl wren", "--explain", "--json").json["label"] == "bird")
    #expect(try desk.glossa("inspect", "M.glossa").status == 0)
  }

  @Test func unlabelledTextsAndExamplesMendPoorNames() throws {
    let poor = "fruit\tfruit phone phone\ntool\ttool\nbird\tbird\nboat\tboat fruit tool bird boat"
    try desk.glossa.folder.write(
      "poor.txt", poor.replacing("fruit\tfruit", with: "fruit\tplease kind regards"))
    try desk.writeLabels(of: 0..<4, to: "few.csv")
    let alone = try accuracy("", names: "poor.txt")
    #expect(try accuracy("--unlabeled pool.csv", names: "poor.txt") > alone)
    #expect(try accuracy("few.csv", names: "poor.txt") > alone)
  }

  @Test func aLabelWithoutExamplesIsStillGiven() throws {
    try desk.writeLabels(of: (0..<20).filter { $0 % 4 < 2 }, to: "two.csv")
    #expect(try accuracy("two.csv") > 0.9)
  }

  @Test func onlyExamplesAreHeldOut() throws {
    #expect(try train("test.csv --unlabeled pool.csv").json["validation"]?["example_count"]?.integer == 40)
  }

  @Test(arguments: [
    ("a.txt", "\u{FEFF}fruit \r\n\r\ntool\t\r\nbird\r\nboat\r\n"),
    ("b.tsv", "Label\tDescription\nfruit\ntool\nbird\nboat"),
    ("e.csv", "Our labels,,\nOwner,Description,Name\nx,,boat\ny,,bird\nx,,tool\ny,,fruit\n"),
    ("f.txt", "```\n# Our labels\n\"fruit\"\ntool\nbird\nboat\n```"),
    ("c.csv", "label,description\nboat,\nbird,\ntool,\nfruit,\n"), ("d.csv", "fruit\ntool\nbird\nboat\n"),
  ])
  func namesAreReadAsPeopleSaveThem(name: String, contents: String) throws {
    try desk.glossa.folder.write(name, contents)
    #expect(try train(names: name).json["fingerprint"] == train().json["fingerprint"])
  }

  @Test(arguments: [
    ("fruit,tool", "", "line of its own"), ("card_lost\nbird\nCardLost", "", "bad.txt:3"),
    (#"["fruit", "tool"]"#, "", "this is JSON"), ("a\nb", "--folds 3", "--folds needs"),
    ("a\nb", "pool.csv", "go to --unlabeled"), ("id\ttext\n1\towl", "", "table of texts"),
    ("Owl\ta\nowl\tb", "", "repeats"), ("owl\t\"a bird\nof prey\"\nsaw\ta tool", "", "bad.txt:1: a quote"),
    ("a\nb", "--algorithm svm", "Leave out --algorithm"), ("a\nb", "--cost 2", "--cost does not apply"),
  ])
  func badRequestsAreRefused(contents: String, arguments: String, message: String) throws {
    try desk.glossa.folder.write("bad.txt", contents)
    let result = try train(arguments, names: "bad.txt")
    #expect(result.status != 0 && result.errors.contains(message), "\(result.errors)")
  }

  @Test(arguments: [
    ("0\n1", "name_without_words"), ("fruit\nOther", "name_for_the_rest"),
    ("fruit,an apple\ntool,a saw", "name_with_description"),
    ("Our labels\nfruit\tapple\ntool\tsaw", "name_or_title"),
    ("an apple\tfruit\na saw\ttool", "name_after_description"),
  ])
  func doubtfulNamesAreWarnedOf(contents: String, kind: String) throws {
    try desk.glossa.folder.write("odd.txt", contents)
    #expect(try train(names: "odd.txt").json["warnings"]?.array?.first?["kind"]?.string == kind)
  }

  @Test func transferLearningSharesTheCache() throws {
    func fingerprint() throws -> JSONValue? {
      try desk.run("train classifier test.csv -o T.glossa --json").json["fingerprint"]
    }
    let fresh = try fingerprint()
    #expect(try fingerprint() == fresh && desk.glossa.shell("ls cache/vectors").lines.count == 1)
  }
}
