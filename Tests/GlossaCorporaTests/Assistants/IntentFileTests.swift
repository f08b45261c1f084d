import GlossaCorpora
import Testing

struct IntentFileTests {
  @Test func readsRasasMarkdown() throws {
    let markdown = """
      ## intent:go <!-- travel -->
      * to [Oslo]{"entity": "city", "role": "to"} at [9:30](time:09:30)
      <!--
      - commented out
      -->
      + [Rome][{"entity": "city"}] [sic] now
      no bullet

      ## synonym:Oslo
      - Christiania
      """
    let corpus = try texts(markdown, as: "nlu.md")
    #expect(
      corpus.pairs == ["go: to Oslo at 9:30", "go: Rome [sic] now"] && corpus.locations.map(\.line) == [2, 6])
    #expect(corpus.warningKinds == ["stray_line", "entity_role"])
    #expect(
      try sentences(markdown, as: "nlu.md").spans.map { $0.replacing(" ", with: "") } == [
        "Oslo/city", "9:30/time", "Rome/city",
      ])
  }

  @Test func readsAnArticleAboutRasaAsLines() throws {
    #expect(
      try rows("Rasa reads this.\nIt looks so:\n## intent:greet\n- hi\nThat is all.", as: "a.md").count == 5)
  }

  @Test func readsRasasJSONAloneAndInAProject() throws {
    let json = """
      {"rasa_nlu_data": {"regex_features": [{"name": "n", "pattern": "[0-9]"}], "common_examples": [
       {"text": "to NYC", "intent": "go", "entities": [{"start": 3, "end": 6, "value": "New York", "entity": "city"}]}]}}
      """
    #expect(try sentences(json, as: "a.json").spans == ["NYC/city"])
    let project = [
      "domain.yml": "intents:\n- go", "data/a.json": json, "data/nlu.md": "## intent:hi\n- hello",
      "data/stories.md": "## story\n* hi\n  - utter_hi", "tests/nlu.md": "## intent:hi\n- hey",
      "README.md": "A bot",
    ]
    #expect(try texts(files: project).pairs == ["go: to NYC", "hi: hello"])
    #expect(try texts(files: project) { $0.part = .test }.pairs == ["hi: hey"])
    #expect(try sentences(files: project).count == 2)
  }

  @Test func believesLUISWhereWordsHaveNoEdges() throws {
    let json = """
      {"luis_schema_version": "7.0.0", "intents": [{"name": "go"}, {"name": "None"}], "patterns": [{"pattern": "去{city}"}],
       "utterances": [{"text": "去北京玩", "intent": "go", "entities": [{"entity": "city", "startPos": 1, "endPos": 2}]}]}
      """
    let corpus = try sentences(json, as: "a.json")
    #expect(corpus.spans == ["北 京/city"] && corpus.warningKinds == ["pattern", "empty_intent"])
  }

  @Test func readsLUFiles() throws {
    let file =
      "> a note\n# go\n- to {@trip={city=Oslo} by air}\n- to {city}\n@ list city =\n  - Oslo:\n## hi\n- hello"
    #expect(try texts(file, as: "a.lu").pairs == ["go: to Oslo by air", "hi: hello"])
    let corpus = try sentences(file, as: "a.lu")
    #expect(corpus.spans == ["Oslo by air/trip"] && corpus.warningKinds == ["pattern", "overlapping_span"])
  }

  @Test func keepsAzuresOwnSplit() throws {
    let json = """
      {"assets": {"utterances": [{"text": "hello", "intent": "hi", "dataset": "Train"}, {"text": "hey", "intent": "hi", "dataset": "Test"}]}}
      """
    let splits = try withFiles(["a.json": Array(json.utf8)]) { try CorpusSplits<LabeledText>(contentsOf: $0) }
    #expect(splits.training.pairs == ["hi: hello"] && splits.test?.pairs == ["hi: hey"])
    expectError("only names the files") {
      try texts(#"{"assets": {"documents": [{"location": "a.txt"}]}}"#, as: "a.json")
    }
  }

  @Test func readsTheParametersOfDialogflowCX() throws {
    let phrases =
      #""trainingPhrases": [{"parts": [{"text": "to "}, {"text": "Oslo", "parameterId": "city"}]}]"#
    let files = [
      "intents/a_b/a_b.json": #"{"displayName": "a/b"}"#,
      "intents/a_b/trainingPhrases/en.json": "{\(phrases)}",
    ]
    #expect(try texts(files: files).pairs == ["a/b: to Oslo"])
    #expect(try sentences(files: files).spans == ["Oslo/city"])
    #expect(
      try texts(#"{"intents": [{"displayName": "go", \#(phrases)}]}"#, as: "a.json").pairs == ["go: to Oslo"])
  }

  @Test func readsSnipsSlotsByTheirNames() throws {
    let json = """
      {"entities": {"city": {"data": []}}, "language": "en", "intents": {"go": {"utterances": [
       {"data": [{"text": "to "}, {"text": "Oslo", "entity": "city", "slot_name": "destination"}]}]}}}
      """
    #expect(try texts(json, as: "a.json").pairs == ["go: to Oslo"])
    #expect(try sentences(json, as: "a.json").spans == ["Oslo/destination"])
  }

  @Test func readsTheTableOfDialogflowCX() throws {
    let table =
      "Intent Display Name,Language,Phrase\ngo,en,to (Oslo)[@sys.city, city] (please)\n,,\"to (Rome)[@sys.city, city]\"\nhi,en,hello"
    #expect(try texts(table).pairs == ["go: to Oslo (please)", "go: to Rome", "hi: hello"])
    #expect(try sentences(table, as: "a.csv").spans == ["Oslo/city", "Rome/city"])
  }

  @Test func startsAnIntentAtAHeadingOfAnyLevel() throws {
    #expect(
      try texts("## intent:hi\n- hello\n# a note\n- hey\n# intent: go\n- away", as: "a.md").pairs == [
        "hi: hello", "hi: hey", "go: away",
      ])
  }
}
