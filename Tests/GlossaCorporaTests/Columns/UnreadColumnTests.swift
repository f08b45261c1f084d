import GlossaCorpora
import Testing

struct UnreadColumnTests {
  @Test func namesListsOfObjectsThatAreNoSpans() throws {
    let json = #"[{"text": "we left Oslo today", "marks": [{"index": 3, "position": "B"}]}]"#
    let found = try dataset(json, as: "a.json").warnings
    #expect(found.map(\.kind) == ["unread_objects"] && found.first?.message.contains("marks") == true)
  }

  @Test func namesAColumnThatQuotesTheText() throws {
    let table = "Sentence,Who\nAnn Lee left the town today,Ann Lee\nWe all met Bo Ek at noon,Bo Ek\n"
    let found = try dataset(table, as: "a.csv").warnings
    #expect(found.map(\.kind) == ["possible_entities"] && found.first?.message.contains("Who") == true)
  }
}
