import GlossaCorpora
import Testing

struct IntentListTests {
  @Test(arguments: [("intent", "utterances"), ("name", "phrases"), ("intentName", "queries")])
  func readsEachSentenceAsAnExample(name: String, key: String) throws {
    let list = """
      [{"\(name)": "hi", "\(key)": ["hello there", "hey"], "answers": ["good day"]},
       {"\(name)": "bye", "\(key)": ["see you"]}]
      """
    for json in [list, "{\"data\": \(list)}"] {
      #expect(try texts(json, as: "a.json").pairs == ["hi: hello there", "hi: hey", "bye: see you"])
    }
  }

  @Test(arguments: ["patterns", "queries"]) func readsIntentsByTheirKeys(key: String) throws {
    let intents = """
      {"version": 2, "hi": {"\(key)": ["hello there", "hey"], "responses": ["good day"]},
       "bye": {"\(key)": ["see you"], "responses": ["so long"]}}
      """
    for json in [intents, "{\"intents\": \(intents)}"] {
      let read = try texts(json, as: "a.json")
      #expect(read.pairs == ["hi: hello there", "hi: hey", "bye: see you"])
      #expect(read.locations.map(\.line) == [1, 1, 2])
    }
  }

  @Test func takesNoPartsOrWrappersForIntents() throws {
    let named = #"{"hi": {"name": "Hello", "patterns": ["hello there"]}, "bye": {"patterns": ["see you"]}}"#
    #expect(try texts(named, as: "a.json").pairs == ["hi: hello there", "bye: see you"])
    for keys in [["data", "meta"], ["train", "test", "meta"]] {
      let members = keys.map { $0 == "meta" ? #""meta": {}"# : #""\#($0)": {"examples": ["hello there"]}"# }
      expectError("no column holds") {
        try texts("{" + members.joined(separator: ", ") + "}", as: "a.json")
      }
    }
  }

  @Test func fillsDeclaredSlots() throws {
    let json = """
      {"intents": [{"name": "go", "phrases": ["go to {city}"], "inputs": [{"name": "city", "type": "town"}]}],
       "inputTypes": [{"name": "town", "values": [{"value": "Oslo"}]}]}
      """
    #expect(try sentences(json, as: "a.json").spans == ["Oslo/city"])
  }

  @Test func takesNoTokensOrConversationsForExamples() throws {
    let tokens = #"[{"intent": "a", "text": ["go", "home"]}, {"intent": "b", "text": ["stay", "here"]}]"#
    let cut = try texts(tokens, as: "a.json")
    #expect(cut.pairs == ["a: go home", "b: stay here"] && cut.warnings.isEmpty)
    let chats = """
      [{"intent": "a", "utterances": ["is it late", "it is"]}, {"intent": "a", "utterances": ["so late", "oh no"]}]
      """
    let joined = try texts(chats, as: "a.json")
    #expect(joined.count == 2 && joined.warningKinds == ["joined_sentences"])
  }

  @Test func tellsExamplesFromRepliesOrAsks() throws {
    func list(replies: String) -> String {
      """
      [{"tag": "hola", "frases": ["buenos días", "qué tal"], "\(replies)": ["muy buenas"], "activo": true},
       {"tag": "adiós", "frases": ["hasta luego"], "\(replies)": ["hasta pronto"], "activo": false}]
      """
    }
    let read = try texts(list(replies: "respuestas"), as: "a.json")
    #expect(read.pairs == ["hola: buenos días", "hola: qué tal", "adiós: hasta luego"])
    expectError("frases", "salidas", "textColumns") { try texts(list(replies: "salidas"), as: "a.json") }
  }
}
