import GlossaCorpora
import Testing

/// Rows in the shapes that tools write, with `<T>` for the text, `<L>` for the label and `<N>` for its number.
struct LabelChoiceTests {
  func file(_ pattern: String) -> String {
    lines(6) {
      pattern.replacing("<T>", with: "the kettle no \($0)").replacing("<L>", with: ["good", "bad"][$0 % 2])
        .replacing("<N>", with: "\($0 % 2)")
    }
  }

  let pairs = ["good: the kettle no 0", "bad: the kettle no 1"]

  @Test(arguments: [
    #"{"text": "<T>", "annotation": "<L>", "multi_label": false}"#,
    #"{"source": "<T>", "job": <N>, "job-metadata": {"class-name": "<L>", "type": "text"}}"#,
    #"{"textContent": "<T>", "classificationAnnotation": {"displayName": "<L>"}}"#,
    #"{"overview": "<T>", "genres": [{"id": <N>, "name": "<L>"}]}"#,
    #"{"messages": [{"role": "user", "content": "<T>"}, {"role": "assistant", "content": "<L>"}]}"#,
    #"{"phrase": "<T>", "intent_id": <N>, "intent_name": "<L>"}"#,
  ])
  func findsTheLabelInJSON(pattern: String) throws {
    #expect(try Array(texts(file(pattern), as: "a.jsonl").pairs.prefix(2)) == pairs)
  }

  @Test(arguments: [
    ("Class Index,Description", "<L>,<T>"), ("summaries,terms", "<T>,['<L>']"),
    ("Category\tText\nd\tstring\nclass\tmeta", "<L>\t<T>"),
  ])
  func findsTheLabelUnderAHeader(header: String, pattern: String) throws {
    let corpus = try texts(header + "\n" + file(pattern))
    #expect(corpus.count == 6 && Array(corpus.pairs.prefix(2)) == pairs)
  }

  @Test func aRefusalNamesEveryColumnThatCouldServe() {
    expectError("\"user_type\" and \"device_type\"", "\"upgrade\" too") {
      try texts("user_type,device_type,text,upgrade\n" + file("<L>,<L>,<T>,<N>"))
    }
  }

  @Test func readsLabelsByText() throws {
    let json = "{" + file(#""<T>": "<L>","#).dropLast(2) + "}"
    #expect(try Array(texts(json, as: "a.json").pairs.prefix(2)) == pairs)
  }

  @Test func aTextThatScoresNoLabelIsAnExampleToo() throws {
    let corpus = try texts(file(#"{"text": "<T>", "cats": {"RUDE": <N>}}"#), as: "a.jsonl")
    #expect(corpus.labelCounts == ["RUDE": 3, "none": 3])
  }

  @Test(arguments: ["true_topic", "intent_gold", "Actual Class", "categoría_real", "tema"])
  func takesTheTruthBeforeARating(name: String) throws {
    let corpus = try texts("rating,text,\(name)\n" + file("<N>,<T>,<L>"))
    #expect(Array(corpus.pairs.prefix(2)) == pairs)
  }

  @Test func takesTheTruthBeforeAnotherNameOfLabels() throws {
    let corpus = try texts("category,text,topic_true\n" + file("<N>,<T>,<L>"))
    #expect(Array(corpus.pairs.prefix(2)) == pairs)
  }

  @Test(arguments: ["description,sample", "intent_description,example_question"])
  func aLabelsDescriptionIsNotTheText(names: String) throws {
    let meaning = "<L> is the label of every row in which someone writes to us about that matter"
    let corpus = try texts("label,\(names)\n" + file("<L>,\(meaning),<T>"))
    #expect(Array(corpus.pairs.prefix(2)) == pairs)
  }
}
