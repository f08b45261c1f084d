import Glossa
import Testing

struct CheckCommandTests {
  let table =
    "Text;Class\nGood food;pos\nBad food;neg\ngood food;neg\nFine \u{1B}[31mwine;POS\nNice view;pos\n"

  @Test func reportsCountsAndProblemsAsJSON() throws {
    let glossa = try CommandRunner()
    try glossa.folder.write("test.jsonl", #"{"text": "Bad food", "label": "neg"}"#)
    let json = try glossa("check", "-", "--test", "test.jsonl", "--json", input: table).json
    #expect(json["format"] == "csv" && json["example_count"]?.integer == 5)
    #expect(json["label_counts"] == ["pos": JSONValue(3), "neg": JSONValue(2)])
    let problems = json["problems"]?.array ?? []
    #expect(
      problems.compactMap { $0["kind"]?.string } == [
        "merged_label", "conflict", "rare_label", "overlap", "label_not_in_test",
      ])
    #expect(problems[1]["places"]?.array?.first?["line"]?.integer == 4)
  }

  @Test func printsForPeopleWithoutTheirControlCharacters() throws {
    let glossa = try CommandRunner()
    try glossa.folder.write("a.csv", table + "fine \u{1B}[31mwine;pos\n")
    let result = try glossa("check", "a.csv")
    #expect(
      result.status == 0 && result.lines[0] == #"a.csv: CSV (semicolons); text in "Text", label in "Class""#)
    #expect(result.output.contains("a.csv:7: \"fine ␛[31mwine\"") && !result.output.contains("\u{1B}"))
  }

  @Test func countsSpansAndStopsAtDamage() throws {
    let glossa = try CommandRunner()
    #expect(
      try glossa("check", "-", "--json", input: "My [iPhone 15](Product) and [Pixel](Product)\n").json[
        "span_count"]?.integer == 2)
    let result = try glossa("check", "-", input: "{\"text\": \"a\"}\n{\"text\": \n")
    #expect(result.status == 1 && result.errors.contains("standard input:2: broken JSON"))
  }
}
