import Glossa
import GlossaTestSupport
import Testing

struct AssistantCommandTests {
  private let glossa: CommandRunner
  private let skill = Checkout.url("Datasets/cafe-skill.json").path

  init() throws {
    glossa = try CommandRunner()
    try #require(glossa("train", "assistant", skill, "-o", "Cafe.glossa").status == 0)
    // The first is right, the second has a wrong slot, and the third and fourth a wrong intent.
    try glossa.folder.write(
      "test.csv",
      """
      text,intent
      can I get a [big](size) [latte](drink),OrderDrink
      can I get a small [mocha](drink),OrderDrink
      can I get a [large](size) [espresso](drink),Other
      can I get a [little](size) [cappuccino](drink),Other
      """)
  }

  @Test func predictsTheIntentAndSlotsWithTheirValues() throws {
    let answer = try #require(
      try glossa("predict", "Cafe.glossa", "can I get a big cocoa", "--json").jsonLines.first)
    #expect(answer["label"] == "OrderDrink" && answer["tokens"]?.array?.count == 6)
    #expect(answer["spans"]?.array?.compactMap { $0["value"]?.string } == ["large", "hot chocolate"])
    #expect(
      try glossa("predict", "Cafe.glossa", "can I get a big latte").output.hasSuffix(
        "a [big](size) [latte](drink)\n"))
    let table = try glossa.shell(
      "glossa predict Cafe.glossa 'can I get a big latte' -o out.csv && cat out.csv"
    ).output
    #expect(table.contains("predicted_slots") && table.contains("size=large; drink=latte"))
  }

  @Test func evaluatesIntentsSlotsAndBoth() throws {
    let result = try glossa(
      "evaluate", "Cafe.glossa", "test.csv", "--json", "--errors", "wrong.csv", "--report", "r.html")
    let json = try #require(try result.jsonLines.first, "\(result.errors)")
    #expect(json["accuracy"]?.double == 0.5 && json["exact_match"]?.double == 0.25)
    #expect(abs((json["span_f1"]?.double ?? 0) - 14.0 / 15) < 1e-6)
    let again = try glossa("evaluate", "Cafe.glossa", "wrong.csv", "--json").jsonLines.first
    #expect(again?["example_count"]?.integer == 3 && again?["exact_match"]?.double == 0)
    #expect(try glossa("evaluate", "Cafe.glossa", "test.csv", "--require", "exact_match=0.5").status == 3)
  }

  @Test func saysWhatTheTestDataCannotShow() throws {
    try glossa.folder.write("odd.csv", "text,intent\ncan I get a [big](cup) latte,OrderDrink\n")
    #expect(try glossa("evaluate", "Cafe.glossa", "odd.csv").errors.contains("never saw the slot \"cup\""))
    try glossa.folder.write("bare.csv", "text,intent\ncan I get a big latte,OrderDrink\n")
    let bare = try glossa("evaluate", "Cafe.glossa", "bare.csv")
    #expect(bare.errors.contains("marks no slots") && !bare.output.contains("expect exact match"))
  }

  @Test func isComparedEditedAndTrainedAgain() throws {
    try #require(glossa("edit", "Cafe.glossa", "--threshold", "1", "-o", "Shy.glossa").status == 0)
    #expect(try glossa("predict", "Shy.glossa", "hm", "--json").jsonLines.first?["label"] == .null)
    let heir = try glossa(
      "train", "assistant", skill, "--like", "Cafe.glossa", "--algorithm", "maxent,crf", "-o", "New.glossa",
      "--json")
    #expect(try heir.jsonLines.first?["algorithm"] == "maxent,crf", "\(heir.errors)")
    let comparison = try glossa("compare", "Cafe.glossa", "New.glossa", "test.csv", "--json").jsonLines.first
    #expect(comparison?["headline_metric"] == "exact_match")
    #expect(
      try glossa("inspect", "New.glossa", "--json").jsonLines.first?["slots"]?["OrderDrink"]?.array?.contains(
        "size") == true)
    #expect(try glossa("train", "assistant", skill, "--algorithm", "svm,mlp", "-o", "x.glossa").status == 2)
  }
}
