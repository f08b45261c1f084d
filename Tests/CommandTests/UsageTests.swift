import Testing

struct UsageTests {
  @Test(arguments: [
    ("predcit", "Did you mean predict?"), ("train", "glossa train classifier"),
    ("train clasifier a", "`glossa train classifier`."),
    ("train classifier a.csv -o m --tset b.csv", "Did you mean --test?"),
    ("train classifier a.csv", "-o MODEL is missing"),
    ("train classifier a.csv -o m --algorithm svn", "Did you mean svm?"),
    ("predict m --top 0", "of 1 or more"),
    ("predict m --top", "needs a value"), ("predict m --top 1 --top 2", "twice"), ("inspect a b", "too many"),
    ("train classifier a.csv -o m --word-ngrams 3-1", "a range such as"),
    ("inspect m --json=yes", "takes no value"), ("predict m text -o answers.xlsx", "Name a .csv file"),
  ])
  func mistakesEndWithStatusTwoAndAHint(line: String, hint: String) throws {
    let result = try CommandRunner().run(
      CommandRunner.executable, line.split(separator: " ").map(String.init))
    #expect(result.status == 2 && result.output.isEmpty)
    #expect(result.errors.contains(hint))
  }

  @Test func helpShowsExamples() throws {
    let glossa = try CommandRunner()
    #expect(try glossa("--help").output.contains("train classifier"))
    #expect(try glossa("predict", "--help").output.contains("Examples:\n  glossa predict"))
    #expect(try glossa("help", "predict").output == glossa("predict", "-h").output)
  }

  @Test(arguments: [["--help"], ["manual"], ["manual", "--to", "man"]])
  func commandsAreListedByStep(arguments: [String]) throws {
    var rest = try CommandRunner().run(CommandRunner.executable, arguments).output[...]
    let landmarks = [
      "If you have labels:", "train classifier", "If you have no labels:", "discover",
      "If you have a model to ship:", "serve", "Other tools:", "convert",
    ]
    for landmark in landmarks {
      let place = try #require(rest.firstRange(of: landmark), "\(landmark) is missing or out of order")
      rest = rest[place.upperBound...]
    }
  }

  @Test func aFileThatIsGivenAsATextIsPointedOut() throws {
    let glossa = try CommandRunner()
    #expect(try glossa.shell("touch notes notes.csv").status == 0)
    #expect(try glossa("tokenize", "notes.csv").errors.contains("pass --input notes.csv"))
    #expect(try glossa("tokenize", "notes", "other.csv").errors.isEmpty)
  }

  @Test func aTextInPlaceOfTheModelIsPointedOut() throws {
    #expect(try CommandRunner()("predict", "Hello there.").errors.contains("MODEL is missing"))
  }

  @Test func aTextMayStartWithADash() throws {
    #expect(try CommandRunner()("tokenize", "-5 stars", "--", "--no").lines == ["- 5 stars", "- - no"])
  }
}
