import Glossa
import GlossaTestSupport
import Testing

@testable import GlossaCorpora

struct UtteranceTests {
  private func read(_ files: [String: String]) throws -> Corpus<Utterance> {
    try withFiles(files.mapValues { Array($0.utf8) }) { try Corpus(contentsOf: $0) }
  }

  @Test(arguments: [
    ("a.csv", "text,intent\nfly to [Oslo](city),fly\nhello,greet\n"),
    ("a.csv", "Intent;Utterance\r\nfly;fly to [Oslo](city)\r\n\r\ngreet;hello\r\n"),
    (
      "a.jsonl",
      """
      {"tokens": ["fly", "to", "Oslo"], "tags": ["O", "O", "B-city"], "label": "fly"}
      {"tokens": ["hello"], "tags": ["O"], "label": "greet"}
      """
    ),
    (
      "a.jsonl",
      """
      {"text": "fly to Oslo", "intent": "fly", "entities": [{"start": 7, "end": 11, "entity": "city"}]}
      {"text": "hello", "intent": "greet"}
      """
    ),
    ("a.tsv", "text\tslots\tintent\nfly to Oslo\tO O B-city\tfly\nhello\tO\tgreet\n"),
    ("a.md", "## intent:fly\n- fly to [Oslo](city)\n## intent:greet\n- hello\n"),
  ])
  func readsIntentsAndSlotsTogether(name: String, contents: String) throws {
    let corpus = try read([name: contents])
    #expect(corpus.map(\.intents) == [["fly"], ["greet"]])
    #expect(corpus.map(\.sentence.tags) == [["O", "O", "B-city"], ["O"]])
    #expect(corpus.summary.hasSuffix("2 utterances, 2 intents, 1 slot") && corpus.warnings.isEmpty)
  }

  @Test func saysWhichOfTheTwoIsMissing() throws {
    #expect(try read(["a.csv": "text,intent\nfly,fly\nhello,greet\n"]).warnings.map(\.kind) == ["no_slots"])
    let error = #expect(throws: GlossaError.self) {
      try read(["a.conll": "to O\nOslo B-city\n\nhi O\n\nho O\n"])
    }
    #expect(error?.description.contains("needs an intent") == true)
  }

  @Test(arguments: [
    ["a.md": "## intent:fly\n- to [NYC](city:New York)\n"],
    ["a.md": "## intent:fly\n- to [NYC]{\"entity\": \"city\", \"value\": \"New York\"}\n"],
    [
      "a.json": """
      {"rasa_nlu_data": {"common_examples": [{"text": "to NYC", "intent": "fly",
        "entities": [{"start": 3, "end": 6, "entity": "city", "value": "New York"}]}]}}
      """
    ],
    [
      "a.json": """
      {"languageModel": {
        "intents": [{"name": "fly", "samples": ["to {city}"], "slots": [{"name": "city", "type": "PLACE"}]}],
        "types": [{"name": "PLACE", "values": [{"name": {"value": "New York", "synonyms": ["NYC"]}}]}]}}
      """
    ],
    [
      "a.json": """
      {"intents": [{"intent": "fly", "examples": [{"text": "to nyc"}]}],
       "entities": [{"entity": "city", "values": [{"value": "New York", "synonyms": ["NYC"]},
         {"value": "code", "patterns": ["[A-Z]{3}"]}]}]}
      """
    ],
    [
      "a.json": """
      {"culture": "en-us", "utterances": [{"text": "to NYC", "intent": "fly", "entities": []}],
       "closedLists": [{"name": "city", "subLists": [{"canonicalForm": "New York", "list": ["NYC"]}]}]}
      """
    ],
    [
      "a.json": """
      {"assets": {"utterances": [{"text": "to NYC", "intent": "fly"}], "entities": [{"category": "city",
        "list": {"sublists": [{"listKey": "New York", "synonyms": [{"language": "en", "values": ["NYC"]}]}]}}]}}
      """
    ],
    ["a.lu": "# fly\n- to NYC\n@ list city =\n  - New York :\n    - NYC\n"],
    ["a.lu": "# fly\n- to NYC\n$city:New York=\n- NYC\n"],
    [
      "a.json": """
      {"intents": {"fly": {"utterances": [{"data": [{"text": "to "},
        {"text": "NYC", "entity": "place", "slot_name": "city"}]}]}},
       "entities": {"place": {"data": [{"value": "New York", "synonyms": ["NYC"]}]}}}
      """
    ],
    [
      "agent.json": "{}", "entities/place_entries_en.json": #"[{"value": "New York", "synonyms": ["NYC"]}]"#,
      "intents/fly_usersays_en.json":
        #"[{"data": [{"text": "to "}, {"text": "NYC", "meta": "@place", "alias": "city"}]}]"#,
    ],
    [
      "intents/fly/fly.json":
        #"{"displayName": "fly", "parameters": [{"id": "city", "entityType": "@place"}]}"#,
      "intents/fly/trainingPhrases/en.json":
        #"{"trainingPhrases": [{"parts": [{"text": "to "}, {"text": "NYC", "parameterId": "city"}]}]}"#,
      "entityTypes/place/entities/en.json": #"{"entities": [{"value": "New York", "synonyms": ["NYC"]}]}"#,
    ],
  ])
  func everyExportGivesItsSlotsAndTheirSynonyms(files: [String: String]) throws {
    let corpus = try read(files)
    #expect(corpus.slotValues.map { [$0.slot ?? ""] + $0.wordings } == [["city", "New York", "NYC"]])
    #expect(corpus.allSatisfy { $0.sentence.tags.starts(with: ["O", "B-city"]) } && corpus.warnings.isEmpty)
  }
}
