import Glossa
import GlossaTestSupport
import Testing

struct AnalyzeCommandTests {
  private let glossa: CommandRunner
  private let reviews = Checkout.url("Datasets/movie-reviews.json").path

  init() throws { glossa = try CommandRunner() }

  @Test func jsonHasTheFixedKeysWithOffsetsInCodePoints() throws {
    let rows = try glossa("analyze", "--json", input: "😀 I met <b>Maria Lopez</b>\n\nDobry wieczór\n")
      .jsonLines
    #expect(rows.map { $0["language"] } == ["en", "und", "pl"])
    let name = try #require(rows[0]["entities"]?.array?.first)
    #expect([name["start"]?.integer, name["end"]?.integer] == [11, 22])
    #expect(
      rows[0]["tokens"]?.array?[2].text() == #"{"text":"met","start":4,"end":7,"lemma":"meet","pos":"VERB"}"#)
    #expect(
      [rows[2]["sentiment"], rows[2]["entities"], rows[2]["tokens"]?.array?[0]["pos"]] == [
        .null, .null, .null,
      ])
  }

  @Test func sentencesAndHypothesesAreGivenOnRequest() throws {
    let row = try glossa("analyze", "Great cast. Dull plot.", "--unit", "sentence", "--top", "2", "--json")
      .json
    #expect(row["sentences"]?.array?.map { $0["sentiment"]?.double?.sign } == [.plus, .minus])
    #expect(row["languages"]?.members?.count == 2)
  }

  @Test func theSentimentModelsTermsAreShownOnRequest() throws {
    let rows = try glossa(
      "analyze", "--only", "sentiment", "--explain", "--json", "It is not good", "Dobry wieczór"
    ).jsonLines
    #expect(rows[0]["sentiment_terms"]?.string?.hasPrefix("it is not not_good ") == true)
    #expect(rows[1]["sentiment_terms"] == .null)
  }

  @Test(arguments: [("twists-measured", "en"), ("spanish-measured", "es")])
  func threeInFourUnseenSentencesGetTheirSign(file: String, language: String) throws {
    let text = try String(contentsOf: Checkout.url("Datasets/Models/Samples/\(file).txt"), encoding: .utf8)
    let areRight = try text.split(separator: "[").dropFirst().flatMap { section in
      let lines = section.split(separator: "\n")
      let sign: FloatingPointSign = lines[0] == "positive]" ? .plus : .minus
      return try glossa(
        "analyze", "--only", "sentiment", "--language", language, "--json",
        input: lines.dropFirst().joined(separator: "\n")
      ).jsonLines.map { $0["sentiment"]?.double?.sign == sign }
    }
    #expect(areRight.count >= 60 && 4 * areRight.count { $0 } >= 3 * areRight.count)
  }

  @Test func aTableComesBackWithNewColumnsAndADamagedRowWithItsError() throws {
    try glossa.folder.write(
      "a.jsonl", "{\"text\": \"=I love it\", \"n\": 1}\n{oops\n{\"text\": \"Guten Abend\", \"n\": 3}\n")
    let lines = try glossa(
      "analyze", "--input", "a.jsonl", "--only", "sentiment", "--to", "tsv", "--skip-bad-rows"
    )
    .output.split(whereSeparator: \.isNewline)
    #expect(lines.count == 4)
    #expect(lines[0] == "text\tn\tlanguage\tsentiment\terror")
    #expect(lines[1].hasPrefix("\"'=I love it\"\t1\ten\t0."))
    #expect(lines[3] == "Guten Abend\t3\tde\t\t")
  }

  @Test func groupsByColumnEntityAndLanguage() throws {
    func groups(_ key: String) throws -> [String] {
      let groups = try glossa("analyze", "--input", reviews, "--group-by", key, "--json").json["groups"]?
        .array
      return (groups ?? []).map { "\($0["group"]?.string ?? "") \($0["count"]?.integer ?? 0)" }
    }
    #expect(try groups("movie") == ["Harbour Lights 5", "North of Winter 4", "The Last Ledger 5"])
    #expect(try groups("@language") == ["es 2", "en 9", "fr 1", "it 1", "pl 1"])
    #expect(try groups("@entity:PER") == ["Nora Whitfield 3", "Daniel Okafor 2", "Martin Hale 3"])
    let table = try glossa("analyze", "--input", reviews, "--group-by", "movie").lines
    #expect(table[1].contains("│█") && table[3].contains("█│"))
  }

  @Test func aLemmatizingClassifierHoldsItsLemmatizerAndSkipsOtherLanguages() throws {
    try glossa.folder.write(
      "a.csv", "text,label\nwe sing songs,music\nthey sing,music\nwe eat food,meal\nthey eat,meal\n")
    try glossa(
      "train", "classifier", "a.csv", "-o", "A", "--lemmatize", "--language", "en", "--char-ngrams", "none")
    try glossa("train", "classifier", "a.csv", "-o", "B", "--like", "A")
    #expect(try glossa("tokenize", "--model", "B", "She sang and ate").lines == ["she sing and eat"])
    let rows = try glossa("analyze", "--classifier", "A", "--json", "She sang", "She ate", "Ella comió mucho")
      .jsonLines
    #expect(rows.map { $0["classifier"]?["label"] } == ["music", "meal", nil])
  }

  @Test func searchRanksAndHighlights() throws {
    let result = try glossa("search", "sing", "--input", reviews)
    #expect(result.lines.count == 3)
    #expect(
      result.lines[0] == "row 2  en  Great [singing] and dancing! I loved every minute with Daniel Okafor.")
    let hits = try glossa("search", "película", "--input", reviews, "--json").jsonLines
    #expect(Set(hits.map { $0["row"]?.integer }) == [4, 9])
    #expect(hits.allSatisfy { $0["columns"]?["movie"] != nil && $0["matches"]?.array?.count == 1 })
    #expect(try glossa("search", "pelicula", "--input", reviews).lines.count == 2)
    #expect(try glossa("search", "“money back”", "--input", reviews).output.contains("my [money back]."))
  }

  @Test func readyMadeModelsGoWhereverAModelDoes() throws {
    #expect(try glossa("predict", "builtin:sentiment", "Superb!", "--json").json["label"] == "positive")
    #expect(try glossa("inspect", "builtin:pos", "--json").json["kind"] == "tagger")
    #expect(try glossa("edit", "builtin:pos", "--author", "Me").status == 2)
    #expect(try glossa("inspect", "builtin:nothing").status == 1)
    #expect(try glossa.folder.names().isEmpty)
  }

  @Test(arguments: [
    ("analyze hi --only mood", 2, "sentiment"), ("analyze hi --languages en,xx", 2, "\"xx\""),
    ("analyze hi --language English", 2, "BCP 47"), ("analyze hi --language en --hint es=2", 2, "--hint"),
    ("analyze hi --group-by @entity:PERSON", 2, "PER"), ("analyze hi --group-by film", 1, "text"),
    ("analyze hi --classifier builtin:pos", 1, "not a classifier"), ("search '' hi", 2, "empty"),
    ("train classifier a.csv -o A --lemmatize --language fr", 2, "--lemmatizer"),
  ])
  func mistakesAreExplained(command: String, status: Int32, word: String) throws {
    let result = try glossa.shell("glossa " + command)
    #expect(result.status == status)
    #expect(result.errors.contains(word))
  }

  @Test(.enabled(if: SharedFiles.isPresent))
  func aRealReviewFile() throws {
    let path = SharedFiles.url("formats/createml/smdb-reviews.json").path
    #expect(try glossa("search", "sing", "--input", path).lines.count == 3)
    #expect(try glossa("search", "película", "--input", path).output.contains("[películas]"))
    let rows = try glossa("analyze", "--input", path, "--json").jsonLines
    #expect(Set(rows.map { $0["language"]?.string }) == ["en", "es", "it", "pl"])
    let names = Set(rows.flatMap { $0["entities"]?.array ?? [] }.compactMap { $0["text"]?.string })
    let actors = [
      "Keras Smith", "Billy Caffe", "Tiberius Antman", "Johnny Rocketship", "Ellie Optional", "Ray Retina",
      "Chris Mainqueue", "Faire Playe",
    ]
    #expect(names.intersection(actors).count > actors.count / 2)
  }
}
