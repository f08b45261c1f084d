import GlossaTestSupport
import Testing

@testable import GlossaWorkflows

struct LabelingModelTests {
  @Test func theModelSuggestsChoosesAndIsJudgedOnRandomRows() throws {
    let desk = try LabelingDesk(texts: Themes.texts(count: 200))
    let session = try desk.open(labels: Themes.names)
    var items: [LabelingItem] = []
    for _ in 0..<44 {
      session.waitForModel()
      let item = try #require(try session.next())
      try session.record(Annotation(labels: [Themes.names[item.row % 4]]), for: item.row)
      items.append(item)
    }
    session.waitForModel()
    #expect(items.count(where: \.isRandom) == 11)
    #expect(items.allSatisfy { $0.suggestion.labels.first?.name == Themes.names[$0.row % 4] })
    let estimate = try #require(session.progress.estimate)
    #expect(estimate.accuracy.value == 1 && (10..<20).contains(estimate.sampleCount))
  }

  @Test func answersThatWereNotDrawnAtRandomGiveNoEstimate() throws {
    let desk = try LabelingDesk(texts: Themes.texts(count: 200))
    let session = try desk.open()
    for row in 0..<40 { try session.record(Annotation(labels: [Themes.names[row % 4]]), for: row) }
    session.waitForModel()
    #expect(session.progress.estimate == nil)
  }

  /// No model can learn labels that have nothing to do with the texts, though one could remember them.
  @Test func noRowIsJudgedByAModelThatLearnedFromIt() throws {
    let desk = try LabelingDesk(texts: Themes.texts(count: 24))
    let session = try desk.open()
    for row in 0..<24 { try session.record(Annotation(labels: ["label \(row)"]), for: row) }
    session.waitForModel()
    #expect(session.progress.estimate?.sampleCount == 24)
    #expect(session.progress.estimate?.accuracy.value == 0)
  }

  @Test(arguments: [(0, 0, true), (2, 2, true), (10, 10, false), (12, 2, false)])
  func labelsStopHelpingWhenTheirGainIsSurelySmall(gained: Int, lost: Int, isLevel: Bool) {
    let estimate = LabelingEstimate(
      isRight: (0..<100).map { $0 >= lost }, wasRight: (0..<100).map { $0 < 100 - gained })
    #expect(estimate.gain == Double(gained - lost) / 100)
    #expect(estimate.hasLeveledOff == isLevel)
  }

  @Test func aTaggerSuggestsSpans() throws {
    let desk = try LabelingDesk(
      texts: Themes.texts(count: 30).map { "🙂 owl by " + $0.replacing("owl", with: "hen") })
    let session = try desk.open(kind: .taggedSentence)
    let spans = [MarkedSpan(range: 5..<8, label: "BIRD")]
    for _ in 0..<6 { try session.record(Annotation(spans: spans), for: #require(try session.next()).row) }
    session.waitForModel()
    let item = try #require(try session.next())
    #expect(item.suggestion.spans == spans)
    #expect(item.json.contains(#"{"text":"owl","start":2,"end":5,"label":"BIRD"}"#))
  }
}
