import Glossa
import Testing

@testable import GlossaEvaluation

struct MetricTests {
  private let evaluation = ClassifierEvaluation(actual: "aaaabb", predicted: "aaabba")

  @Test(arguments: [("Macro-F1", 0.625), ("recall:a", 0.75), ("precision:b", 0.5), ("f1:*", 0.5)])
  func isFoundByName(name: String, value: Double) throws {
    #expect(try evaluation.value(of: Metric(named: name)) == value)
  }

  @Test func everyFigureIsFoundByItsKeyInJSON() throws {
    let tagger = try TaggerEvaluation(.iob2, [("B-X O", "B-X B-X")])
    for scorecard in [evaluation.scorecard, tagger.scorecard] {
      for figure in scorecard.figures {
        #expect(try Metric(named: figure.metric.name) == figure.metric)
        #expect(scorecard.json[figure.metric.name]?.double == figure.estimate.value)
      }
    }
    #expect(try ["precision:X", "recall:O"].map { try tagger.value(of: Metric(named: $0)) } == [0.5, 0])
  }

  @Test(arguments: [
    ("acuracy", "Did you mean accuracy?"), ("f1", "macro_f1 for the mean"), ("", "span_f1"),
    ("span_f1", "Use accuracy, error_rate"), ("recall:zebra", "Use \"a\" or \"b\"."),
  ])
  func aWrongNameGetsARemedy(name: String, remedy: String) {
    let error = #expect(throws: GlossaError.self) { try evaluation.value(of: Metric(named: name)) }
    #expect(error?.remedy?.contains(remedy) == true)
  }
}
