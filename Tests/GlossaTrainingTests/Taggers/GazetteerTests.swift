import Glossa
import GlossaCorpora
import GlossaTraining
import Testing

struct GazetteerTests {
  private let terms = [
    "city": ["New York", "York", "São Paulo", "北京"], "firm": ["New York Times", "AT&T", "McDonald's"],
  ]

  @Test func takesTheLongestMatchOfWholeTokens() throws {
    let gazetteer = try Gazetteer(data: GazetteerTrainer().train(on: terms).file.data)
    let text = "The New York Times, New York's Yorkshire, york, Sa\u{303}o Paulo, 在北京 and McDonald’s"
    let spans = gazetteer.prediction(for: text).spans
    #expect(spans.map(\.text) == ["New York Times", "New York", "São Paulo", "北京", "McDonald’s"])
    #expect(spans.map(\.label) == ["firm", "city", "city", "city", "firm"])
  }

  @Test func findsATermHoweverItIsCut() throws {
    let gazetteer = try GazetteerTrainer().train(on: terms)
    #expect(
      gazetteer.tags(for: [["AT&T"], ["AT", "&", "T"], ["NewYork"]]) == [
        ["B-firm"], ["B-firm", "I-firm", "I-firm"], ["O"],
      ])
  }

  @Test func foldsCaseOnlyWhenAsked() throws {
    #expect(try GazetteerTrainer().train(on: terms).label(for: "SÃO PAULO") == nil)
    #expect(try GazetteerTrainer(ignoresCase: true).train(on: terms).label(for: "SÃO PAULO") == "city")
  }

  @Test func warnsOfBlankAndAmbiguousTerms() throws {
    let rows = [("Mars", "sweet"), ("Mars", "planet"), (" ", "planet"), ("Mars", "planet")]
    let outcome = try GazetteerTrainer().outcome(on: Corpus(rows.map { LabeledText(text: $0, label: $1) }))
    #expect(outcome.model.label(for: "Mars") == "planet")
    #expect(outcome.warnings.count == 2)
    #expect(throws: GlossaError.self) { try GazetteerTrainer().train(on: ["planet": []]) }
  }
}
