import GlossaDiscovery
import GlossaTestSupport
import Testing

struct WordsTests {
  private let texts = Themes.texts(count: 40)

  @Test(arguments: [
    ("", "\n\nSent from my phone"), ("Dear team,\n", ""), ("[Ticket 0] ", ""), ("", " -- Ann, ext. 0"),
    ("", " this message is private so please delete it unread"),
  ])
  func whatManyTextsRepeatIsRemoved(opening: String, closing: String) {
    let dressed = texts.enumerated().map { index, text in
      let long = text + " " + texts[(index + 4) % texts.count]
      return (
        plain: long,
        whole: index % 3 == 0 ? (opening + long + closing).replacing("0", with: "\(index)") : long
      )
    }
    let stripped = Boilerplate(of: dressed.map(\.whole)).removed(from: dressed.map(\.whole))
    #expect(stripped.map { $0.split { !$0.isLetter } } == dressed.map { $0.plain.split(separator: " ") })
  }

  @Test func aTextOfNothingElseStaysAndSoDoesAFrequentQuestion() {
    let all =
      texts.map { $0 + "\nKind regards" } + ["Kind regards"]
      + (0..<30).map { "Where is order \($0)?\nKind regards" }
    let stripped = Boilerplate(of: all).removed(from: all)
    #expect(stripped[40] == "Kind regards" && stripped[41] == "Where is order 0?")
  }

  @Test func keywordsTellAGroupFromTheOthersInAnyLanguage() {
    let keywords = Keywords(ofGroups: [
      ["Wo ist meine Karte?", "Meine Karte ist weg", "Ist die Karte da?"],
      ["Wo ist meine Rechnung?", "Die Rechnung ist falsch", "Meine Rechnung fehlt"],
      ["房间很小", "房间不错", "没有房间"],
      ["The exchange rate is 12", "What exchange rate?", "Exchange rates, 12"],
    ])
    #expect(
      (0..<4).map { keywords.telling(ofGroup: $0, count: 1) } == [
        ["karte"], ["rechnung"], ["房间"], ["exchange"],
      ])
    #expect(keywords.telling(ofGroup: 3, count: 5) == ["exchange", "exchange rate"])
  }
}
