import GlossaCorpora
import Testing

struct UnreadColumnTests {
  @Test func namesListsOfObjectsThatAreNoSpans() throws {
    let json = #"[{"text": "we left Oslo today", "marks": [{"index": 3, "position": "B"}]}]"#
    let found = try dataset(json, as: "a.json").warnings
    #expect(found.map(\.kind) == ["unread_objects"] && found.first?.message.contains("marks") == true)
  }

  @Test func namesListsOfListsThatAreNoSpans() throws {
    let json = #"[{"text": "the lid is loose", "opinions": [["build", ["lid", 4, 7], "bad"]]}]"#
    let found = try dataset(json, as: "a.json").warnings
    #expect(found.map(\.kind) == ["unread_objects"])
    #expect(found.first?.message.contains(#"lists of lists in "opinions""#) == true)
  }

  @Test func namesTheSettingThatReadsSpansUnderOtherKeys() throws {
    let json = #"[{"text": "the lid is loose", "parts": [{"term": "lid", "from": 4, "to": 7}]}]"#
    let found = try dataset(json, as: "a.json").warnings
    #expect(found.map(\.kind) == ["unread_objects"])
    #expect(found.first?.message.contains("to read spans") == true)
  }

  @Test(arguments: [
    (#""term": "lid""#, "term"), (#""part": "lid", "mood": """#, "part"),
    (#""part": "lid", "mood": "bad""#, "bad"), (#""part": "lid""#, "lid"), (#""term": "PART""#, "PART"),
  ])
  func labelsASpanThatHasOnlyItsWordsByTheirKey(members: String, label: String) throws {
    let json = #"[{"text": "the lid is loose", "spans": [{\#(members), "from": 4, "to": 7}]}]"#
    #expect(try sentences(json, as: "a.json").map(\.tags) == [["O", "B-\(label)", "O", "O"]])
  }

  @Test func namesAColumnThatQuotesTheText() throws {
    let table = "Sentence,Who\nAnn Lee left the town today,Ann Lee\nWe all met Bo Ek at noon,Bo Ek\n"
    let found = try dataset(table, as: "a.csv").warnings
    #expect(found.map(\.kind) == ["possible_entities"] && found.first?.message.contains("Who") == true)
  }
}
