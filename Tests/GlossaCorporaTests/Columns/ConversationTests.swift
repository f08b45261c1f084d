import GlossaCorpora
import Testing

struct ConversationTests {
  @Test(arguments: zip(["turns", "messages", "dialogue"], ["text", "content", "utterance"]))
  func joinsTurns(list: String, key: String) throws {
    let turns = #"[{"name": "A", "\#(key)": "Send it today"}, {"name": "B", "\#(key)": "I will"}]"#
    let row = #"{"room": "north", "\#(list)": \#(turns), "label": "task"}"#
    #expect(try texts(row, as: "a.jsonl").map(\.text) == ["Send it today\nI will"])
  }

  @Test func yieldsToANamedTextUnlessItIsAskedFor() throws {
    let row = #"{"body": "Fine", "turns": [{"text": "How is it"}, {"text": "Well"}], "label": "a"}"#
    #expect(try texts(row, as: "a.jsonl").map(\.text) == ["Fine"])
    #expect(try texts(row, as: "a.jsonl") { $0.textColumns = ["turns"] }.map(\.text) == ["How is it\nWell"])
  }
}
