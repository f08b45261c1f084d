import Glossa
import GlossaCorpora
import Testing

@testable import GlossaEvaluation

struct AssessmentTests {
  /// The verdict on a classifier with this confusion matrix, whose rows are the true labels a, b and so on.
  private func verdict(_ matrix: [[Int]], trainingCount: Int = 30_000, options: JSONValue = [:]) -> [String:
    String]
  {
    let labels = ["a", "b", "c", "d"].prefix(matrix.count).map { $0 }
    var evaluation = ClassifierEvaluation()
    for (actual, row) in zip(labels, matrix) {
      for (predicted, count) in zip(labels, row) {
        for _ in 0..<count {
          evaluation.add(actual: actual, predicted: predicted, probability: actual == predicted ? 0.9 : 0.555)
        }
      }
    }
    let record = TrainingRecord(
      algorithm: "svm", options: options, exampleCount: trainingCount * labels.count,
      labelCounts: labels.map { _ in trainingCount }, dataFingerprint: "")
    let file = ModelFile(root: ModelComponent(kind: "classifier"), labels: labels, training: record)
    let lines = Assessment(scorecard: evaluation.scorecard, file: file, learningCurve: nil).lines
    return Dictionary(uniqueKeysWithValues: lines.map { ($0.kind, $0.message) })
  }

  @Test func aGoodModelGetsItsLeadAndItsIntervalAndNoAdvice() {
    #expect(
      verdict([[590, 10], [10, 390]]) == [
        "better_than_baseline":
          #"Better than guessing by 38.0 points: accuracy 98.0%, against 60.0% for always answering "a"."#,
        "certainty":
          "On more texts like these, expect accuracy between 96.9% and 98.7% (95% sure, from 1,000 texts).",
      ])
  }

  @Test(arguments: [[[135, 115], [120, 130]], [[950, 0], [50, 0]], [[900, 50], [20, 30]]])
  func aModelThatChanceOrTheCommonestLabelMatchesIsNoBetter(matrix: [[Int]]) {
    #expect(verdict(matrix)["no_better_than_baseline"] != nil && verdict(matrix)["advice_check_data"] != nil)
  }

  @Test func aSmallLeadOnSkewedLabelsCountsIfItIsClear() {
    #expect(verdict([[949, 1], [36, 14]])["better_than_baseline"] != nil)
  }

  @Test func aModelWithClassWeightsIsJudgedByItsMeanRecall() {
    let lines = verdict(
      [[800, 150], [10, 40]], options: ["class_weights": ["is_balanced": JSONValue(true)]])
    #expect(lines["better_than_baseline"]?.contains("macro recall 82.1%, against 50.0%") == true)
  }

  @Test func aHandfulOfRightAnswersProvesNothingEitherWay() {
    #expect(verdict([[2, 0], [0, 2]])["too_few_examples"] != nil)
  }

  @Test func labelsThatTakeEachOthersTextsAreWeakAndMayBeMerged() {
    let lines = verdict([[100, 0, 0], [0, 25, 25], [0, 22, 18]])
    #expect(lines["weak_labels"] == #"Too weak to rely on: "c" (F1 43.4%)."#)
    #expect(
      lines["advice_merge_labels"]?.contains(
        "accuracy becomes 100.0%: run `ClassifierTrainer` with `labelMap: c=b`") == true)
    #expect(lines["advice_threshold"]?.contains("100.0% are right of the 75.3%") == true)
  }

  @Test func aCrowdedOutLabelCallsForWeightsAndFewExamplesForAnEncoder() {
    let lines = verdict([[295, 5], [60, 40]], trainingCount: 8)
    #expect(lines["rare_labels"]?.hasSuffix(#""a" (8) and "b" (8)."#) == true)
    #expect(lines["advice_class_weights"]?.contains("`classWeights: balanced`") == true)
    #expect(lines["advice_transfer"]?.contains("with about 8 examples a label") == true)
  }
}
