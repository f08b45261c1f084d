import Glossa
import GlossaCorpora
import Testing

@testable import GlossaEvaluation

struct ClassifierEvaluationTests {
  private let evaluation = ClassifierEvaluation(
    actual: "aaaabbcc", predicted: "aaabbdaa", labels: ["a", "b", "d"])

  @Test func scoresEveryLabelThatIsTrueOrPredicted() throws {
    let scores = evaluation.scorecard.confusion.scores
    #expect(scores.map(\.label) == ["a", "b", "c", "d"])
    #expect(scores.map(\.precision) == [0.6, 0.5, 0, 0])
    #expect(scores.map(\.recall) == [0.75, 0.5, 0, 0])
    #expect(scores.map(\.support) == [4, 2, 2, 0])
    #expect(evaluation.errorRate == 0.5)
    #expect(isClose(try evaluation.value(of: .macroF1), (2.0 / 3 + 0.5) / 4))
    #expect(isClose(try evaluation.value(of: .weightedF1), (4 * 2.0 / 3 + 2 * 0.5) / 8))
  }

  @Test func namesTheBaselineAndTheLabelsThatTheModelLacks() {
    let scorecard = evaluation.scorecard
    #expect(scorecard.baseline?.label == "a" && scorecard.baseline?.accuracy == 0.5)
    #expect(
      scorecard.unknownLabelWarning == "the model never saw the label \"c\", so 2 cases count as errors")
  }

  @Test func partsAddUpToTheWhole() {
    var sum = ClassifierEvaluation(actual: "aaa", predicted: "aaa", labels: ["a", "b", "d"])
    sum.add(ClassifierEvaluation(actual: "abbcc", predicted: "bbdaa"))
    #expect(sum.json == evaluation.json)
    #expect(sum.scorecard.examples.mistakes.count == 4)
  }

  @Test func jsonHasTheFixedKeys() {
    let json = evaluation.json
    #expect(json["example_count"]?.integer == 8)
    #expect(json["accuracy"]?.double == 0.5 && json["error_rate"]?.double == 0.5)
    #expect(json["macro_f1"]?.double != nil && json["micro_f1"] == nil)
    #expect(json["per_label"]?.array?.first?.members?.map(\.key) == "label precision recall f1 support".words)
  }

  @Test func severalLabelsATextAreScoredAsSets() throws {
    var evaluation = ClassifierEvaluation()
    evaluation.add(actual: ["a", "b"], predicted: ["b", "a"])
    evaluation.add(actual: ["a", "b"], predicted: ["c", "a"])
    evaluation.add(actual: ["c"], predicted: [], best: "c")
    let scorecard = evaluation.scorecard
    #expect(scorecard.headline.metric == .microF1)
    #expect(isClose(scorecard.headline.estimate.value, 6.0 / 9))
    #expect(isClose(evaluation.accuracy, 1.0 / 3))
    #expect(isClose(try evaluation.value(of: .precisionAt1), 2.0 / 3))
    #expect(scorecard.confusion[actual: "b", predicted: "c"] == 1)
    #expect(scorecard.confusion[actual: "c", predicted: nil] == 1)
  }

  @Test func aReportLeadsWithDistinctMistakesWhoseBestLabelIsWrong() {
    var evaluation = ClassifierEvaluation(isMultiLabel: true)
    evaluation.add(LabeledText(text: "partly right", labels: ["a", "b"]), predicted: ["a"], probability: 0.9)
    for _ in 0..<2 {
      evaluation.add(LabeledText(text: "wrong", label: "b"), predicted: ["a"], probability: 0.6)
    }
    #expect(evaluation.scorecard.examples.mistakes.map(\.text) == ["wrong", "partly right"])
  }

  @Test func abstentionsAreMeasuredApart() throws {
    var evaluation = ClassifierEvaluation(threshold: 0.7)
    evaluation.add(actual: "a", predicted: "a", probability: 0.7)
    evaluation.add(actual: "a", predicted: "a", probability: 0.6)
    evaluation.add(actual: "a", predicted: "b", probability: 0.5)
    evaluation.add(actual: "a", predicted: "b", probability: 0.5)
    #expect(try [.accuracy, .coverage, .answeredAccuracy].map(evaluation.value) == [0.5, 0.25, 1])
  }

  @Test func noExamplesGiveZerosAndNoNaN() {
    let figures = ClassifierEvaluation().scorecard.figures
    #expect(figures.allSatisfy { $0.estimate.value == ($0.metric == .errorRate ? 1 : 0) })
  }
}
