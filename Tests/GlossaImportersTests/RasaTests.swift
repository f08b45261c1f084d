import GlossaImporters
import GlossaTestSupport
import Testing

struct RasaTests {
  @Test func readsIntentsAndSpans() throws {
    let url = Checkout.url("Tests/Cases/rasa-nlu.yml")
    let texts = try Corpus<LabeledText>(contentsOf: url, options: importing())
    #expect(texts.labelCounts == ["order_tea": 3, "ask_bill": 3] && texts.warnings.isEmpty)
    #expect(texts[1].text == "bring me mint tea" && texts.locations[1].line == 6)
    #expect(try Corpus<TaggedSentence>(contentsOf: url, options: importing()).labelCounts["B-drink"] == 3)
  }

  @Test func readsExamplesWithMetadataAndNamesThatLookLikeBooleans() throws {
    let yaml = """
      nlu:
      - intent: no
        examples:
        - text: |
            not [now](time)
          metadata: {sentiment: low}
        - never
      """
    #expect(try pairs(["nlu.yml": yaml]) == ["no: not now", "no: never"])
    #expect(try pairs(["nlu.txt": yaml.replacing("\n", with: "\r\n")]) == ["no: not now", "no: never"])
  }

  @Test func readsSynonymsAndLookupTables() throws {
    let yaml = """
      nlu:
      - intent: fly
        examples: |
          - to [Oslo](city)
      - synonym: New York
        examples: |
          - NYC
      - lookup: city
        examples: |
          - Lima
      """
    #expect(
      try read(["nlu.yml": yaml], as: Utterance.self).slotValues == [
        SlotValue(value: "New York", synonyms: ["NYC"]), SlotValue(slot: "city", value: "Lima"),
      ])
  }

  @Test func readsAWholeProject() throws {
    func nlu(_ intent: String, _ example: String) -> String {
      "nlu:\n- intent: \(intent)\n  examples: |\n    - \(example)\n"
    }
    let project = [
      "domain.yml": "intents:\n- hi\n- go", "config.yml": "pipeline: null", "endpoints.yml": "nlu:\n  url: a",
      "actions/actions.py": "pass", "old/nlu.yml": nlu("hi", "howdy"), "data/nlu/a.yml": nlu("hi", "hello"),
      "data/nlu/b.yaml": nlu("go", "to [Oslo](city)"),
      "data/rules.yml": "rules:\n- rule: a", "train_test_split/training_data.yml": nlu("hi", "hello"),
    ]
    #expect(try pairs(project) == ["hi: hello", "go: to Oslo"])
    #expect(try read(project, as: TaggedSentence.self).map(\.tags) == [["O"], ["O", "B-city"]])
    #expect(refusal { try pairs(["domain.yml": "intents:\n- hi\nresponses: {}"]) }.contains("data/nlu.yml"))
  }

  @Test(.enabled(if: SharedFiles.isPresent)) func readsARealProject() throws {
    let url = SharedFiles.url("formats/rasa/financial-demo-nlu.yml")
    let texts = try Corpus<LabeledText>(contentsOf: url, options: importing())
    #expect(texts.count == 578 && texts.labelCounts.count == 17)
    #expect(
      try Corpus<TaggedSentence>(contentsOf: url, options: importing()).flatMap(\.tags).count {
        $0.hasPrefix("B-")
      } == 258)
  }

  @Test(arguments: ["\"nlu\" :\n", ""]) func readsIntentsHoweverTheKeyAboveIsTyped(key: String) throws {
    #expect(try pairs(["a.yml": key + "- intent: hi\n  examples: |\n    - hello"]) == ["hi: hello"])
  }
}
