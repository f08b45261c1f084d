import Glossa
import GlossaCorpora
import Testing

struct AssistantExportTests {
  let alexa = """
    {"interactionModel": {"languageModel": {"intents": [
      {"name": "AMAZON.StopIntent", "samples": []},
      {"name": "Order", "slots": [{"name": "drink", "type": "DRINK"}, {"name": "n", "type": "AMAZON.NUMBER"}],
       "samples": ["a {drink} please", "make it {n}", "surprise me"]}],
     "types": [{"name": "DRINK", "values": [{"name": {"value": "tea", "synonyms": ["green tea"]}}]}]}}}
    """

  @Test func readsWatsonIntentsAndMentions() throws {
    let json = """
      {"intents": [{"intent": "go", "examples": [{"text": "to Rome", "mentions": [{"entity": "city", "location": [3, 7]}]}]},
       {"intent": "hi", "examples": [{"text": "hello"}]}], "counterexamples": [{"text": "asdf"}]}
      """
    let corpus = try texts(json, as: "data.json")
    #expect(corpus.pairs == ["go: to Rome", "hi: hello"] && corpus.locations.map(\.line) == [1, 2])
    #expect(corpus.warnings.map { "\($0.kind) \($0.count)" } == ["counterexample 1"])
    #expect(try sentences(json, as: "data.json").marked == ["to Rome/B-city", "hello"])
    #expect(
      try texts(#"{"intents": [{"intent": "hi", "utterances": ["hello"]}]}"#, as: "data.json").pairs == [
        "hi: hello"
      ])
  }

  @Test func fillsEachTemplateOnceForAClassifier() throws {
    let corpus = try texts(alexa, as: "data.json")
    #expect(
      corpus.map(\.template) == ["a {drink} please", "make it {n}", nil]
        && corpus.warningKinds == ["empty_intent"])
    #expect(["a tea please", "a green tea please"].contains(corpus[0].text))
    #expect(try texts(alexa, as: "data.json").examples == corpus.examples)
  }

  @Test func fillsTemplatesWithManyValuesForATagger() throws {
    let corpus = try sentences(alexa, as: "data.json")
    #expect(Set(corpus.marked.prefix(2)) == ["a tea/B-drink please", "a green/B-drink tea/I-drink please"])
    #expect(corpus.count { $0.template == "make it {n}" } == 10)
    #expect(try sentences(alexa, as: "data.json") { $0.fillingCount = 1 }.count == 3)
  }

  @Test func readsLexV1() throws {
    let json = """
      {"resource": {"locale": "en-US", "slotTypes": [{"name": "Car", "enumerationValues": [{"value": "van"}]}], "intents": [{"name": "Rent",
       "sampleUtterances": ["a {car} for {who}"], "slots": [{"name": "car", "slotType": "Car"}, {"name": "who", "slotType": "AMAZON.Actor"}]}]}}
      """
    let corpus = try sentences(json, as: "data.json")
    #expect(corpus.marked == ["a van/B-car for who/B-who"] && corpus.warningKinds == ["slot_without_values"])
  }

  @Test func readsLexV2ZippedOrNotAndPicksALocale() throws {
    let files = [("en_US", "a {car}", "van"), ("de_DE", "ein {car}", "Bus")].flatMap {
      locale, sample, value in
      [
        ("Intents/Rent/Intent.json", #"{"name": "Rent", "sampleUtterances": [{"utterance": "\#(sample)"}]}"#),
        ("Intents/Rent/Slots/car/Slot.json", #"{"name": "car", "slotTypeName": "Car"}"#),
        (
          "SlotTypes/Car/SlotType.json",
          #"{"name": "Car", "slotTypeValues": [{"sampleValue": {"value": "\#(value)"}, "synonyms": null}]}"#
        ),
      ].map { ("Bot/BotLocales/\(locale)/\($0)", $1) }
    }
    let both = try texts(files: Dictionary(uniqueKeysWithValues: files))
    #expect(both.pairs == ["Rent: ein Bus", "Rent: a van"] && both.warningKinds == ["several_locales"])
    for locale in ["en", "EN-us"] {
      #expect(
        try texts(bytes: Archives.zip(files), as: "bot.zip") { $0.locale = locale }.pairs == ["Rent: a van"])
    }
    expectError("de_DE or en_US") {
      try texts(bytes: Archives.zip(files), as: "bot.zip") { $0.locale = "fr" }
    }
  }

  @Test func readsDialogflowPhrasesAndTemplates() throws {
    let phrases = """
      [{"data": [{"text": "fix", "meta": "@sys.ignore"}, {"text": " it "}, {"text": "today", "alias": "date", "meta": "@sys.date"}]},
       {"isTemplate": true, "data": [{"text": "fix my @part:thing?"}]}]
      """
    let zip = Archives.zip([
      ("a/agent.json", "{}"), ("a/intents/Fix_it.json", #"{"name": "Fix/it"}"#),
      ("a/intents/Fix_it_usersays_en.json", phrases),
      ("a/entities/part_entries_en.json", #"[{"value": "chain", "synonyms": ["chain"]}]"#),
    ])
    #expect(
      try texts(bytes: zip, as: "agent.zip").pairs == ["Fix/it: fix it today", "Fix/it: fix my chain?"])
    #expect(
      try withFiles(["agent.zip": zip]) { try Corpus<TaggedSentence>(contentsOf: $0) }.marked == [
        "fix it today/B-date", "fix my chain/B-thing ?",
      ])
  }
}
