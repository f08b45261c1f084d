import Glossa
import GlossaTestSupport
import Testing

struct VerdictCommandTests {
  /// A table whose labels are coin tosses, with each text `copies` times, and a customer for every five texts.
  private func coins(_ count: Int, copies: Int = 1, seed: UInt64 = 1) -> String {
    var generator = SeededGenerator(seed: seed)
    let rows = madeUpTexts(count: count, seed: seed).enumerated().flatMap { number, text in
      let label = generator.uniform() < 0.5 ? "a" : "b"
      return (0..<copies).map { "\(text)\(String(repeating: "!", count: $0)),\(label),c\(number / 5)\n" }
    }
    return "text,label,customer_id\n" + rows.joined()
  }

  private func kinds(_ json: JSONValue?) -> [String] { json?.array?.compactMap { $0["kind"]?.string } ?? [] }

  @Test func aModelOfCoinTossesIsSavedAndSaysSoFirst() throws {
    let glossa = try CommandRunner()
    try glossa.folder.write("coins.csv", coins(150, copies: 3))
    try glossa.folder.write("other.csv", coins(150, copies: 2, seed: 2))
    let trained = try glossa(
      "train", "classifier", "coins.csv", "-o", "M.glossa", "--json", "--report", "r.html"
    ).json
    #expect(
      kinds(trained["warnings"]).prefix(3) == ["no_better_than_baseline", "certainty", "advice_check_data"])
    #expect(trained["validation"]?["group_count"]?.integer == 150)
    #expect(
      try glossa.folder.read("r.html").contains("<p class=\"banner bad\">No better than guessing: accuracy"))
    let measured = try glossa("evaluate", "M.glossa", "other.csv")
    let verdict = measured.lines.drop { $0 != "Verdict" }
    #expect(measured.status == 0 && verdict.dropFirst().first?.hasPrefix("- No better than guessing") == true)
    #expect(verdict.joined(separator: " ").replacing(/\s+/, with: " ").contains("300 texts in 150 groups"))
    #expect(
      verdict.joined(separator: " ").replacing(/\s+/, with: " ").contains("`glossa check` with --suspects"))
  }

  @Test func aTestSetIsScoredWithAndWithoutWhatTrainingHas() throws {
    let glossa = try CommandRunner()
    try glossa.folder.write("train.csv", coins(100))
    try glossa.folder.write("test.csv", coins(60) + coins(40, seed: 2).drop { $0 != "\n" }.dropFirst())
    let json = try glossa(
      "train", "classifier", "train.csv", "--test", "test.csv", "-o", "M.glossa", "--json", "-q"
    ).json
    #expect(json["test"]?["example_count"]?.integer == 100 && json["test"]?["accuracy"]?.double ?? 0 > 0.7)
    #expect(json["test_without_overlap"]?["example_count"]?.integer == 40)
    #expect(
      kinds(json["warnings"]).first == "no_better_than_baseline"
        && kinds(json["warnings"]).contains("overlap"))
  }

  @Test func checkListsNearCopiesAndSuggestsTheGroupThatSplitKeepsWhole() throws {
    let glossa = try CommandRunner()
    try glossa.folder.write("coins.csv", coins(100, copies: 2))
    let problems = try glossa("check", "coins.csv", "--json").json["problems"]
    #expect(
      kinds(problems) == ["near_duplicate", "group_column"] && problems?.array?[0]["count"]?.integer == 100)
    #expect(problems?.array?[1]["message"]?.string?.contains("--group-column customer_id") == true)
    try glossa("split", "coins.csv", "-o", "parts", "--to", "csv", "--group-column", "customer_id")
    let sides = try ["train", "test"].map { part in
      Set(try glossa.folder.read("parts/\(part).csv").matches(of: /,(c\d+)/).map(\.1))
    }
    #expect(sides[0].isDisjoint(with: sides[1]) && sides[0].count + sides[1].count == 20)
  }

  @Test func aModelRemembersItsLabelColumnAndCheckReadsTheDevPart() throws {
    let glossa = try CommandRunner()
    try glossa.folder.write("data/train.csv", coins(20))
    try glossa.folder.write("data/dev.csv", coins(5))
    #expect(kinds(try glossa("check", "data", "--json").json["problems"]).contains("overlap"))
    try glossa("train", "classifier", "data/train.csv", "--label-column", "customer_id", "-o", "M.glossa")
    let json = try glossa("evaluate", "M.glossa", "data/train.csv", "--json").json
    #expect(json["accuracy"]?.double == 1 && kinds(json["warnings"]) == ["training_data"])
  }

  @Test func binsFindTheColumnOfNumbersAndPredictAScore() throws {
    let glossa = try CommandRunner()
    let rows = madeUpTexts(count: 120, length: 4, seed: 3).enumerated().map { number, text in
      "\(number);\(text) \(["cheap", "fair", "dear"][number % 3]);\(10 * (number % 3) + 5),\(100 + number)5\n"
    }
    try glossa.folder.write("prices.csv", "id;text;price\n" + rows.joined())
    let trained = try glossa(
      "train", "classifier", "prices.csv", "--bins", "3", "--test-fraction", "0.25", "-o", "M.glossa",
      "--json"
    ).json
    #expect(trained["labels"]?.array?.count == 3 && trained["test"]?["mean_absolute_error"]?.double ?? 9 < 2)
    let score = try glossa("predict", "M.glossa", "dear", "--json").json["score"]?.double
    #expect(abs((score ?? 0) - 25) < 2)
    #expect(
      try glossa("evaluate", "M.glossa", "prices.csv", "--require", "mean_absolute_error=2.5").status == 0)
    #expect(
      try glossa("evaluate", "M.glossa", "prices.csv", "--require", "mean_absolute_error=0.001").status == 3)
  }
}
