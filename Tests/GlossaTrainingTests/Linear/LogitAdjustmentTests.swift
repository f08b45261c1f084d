import Glossa
import GlossaCorpora
import Testing

@testable import GlossaTraining

struct LogitAdjustmentTests {
  /// "common" is twenty times as frequent as "rare", and one text is held out.
  private func task(heldOutLabel: String) throws -> ClassificationTask {
    let texts = (0..<20).map {
      LabeledText(text: "t\($0)", labels: $0 == 0 ? ["common", "rare"] : ["common"])
    }
    return try ClassificationTask(
      Corpus(texts), validation: Corpus([LabeledText(text: "held out", label: heldOutLabel)]),
      classWeights: nil,
      seed: 0, heldOutCount: 1)
  }

  @Test func isTheLeastThatPutsTheTrueLabelFirst() throws {
    let (scores, task) = (MutableBuffer<Float>([0.1, 0]), try task(heldOutLabel: "rare"))
    let adjustment = LogitAdjustment.best(for: scores, task: task)
    #expect(adjustment.strength == 0.04)
    adjustment.add(to: scores.vector, task: task)
    #expect(scores[0] == 0.1 && abs(scores[1] - 0.04 * logf(20)) < 1e-6)
  }

  @Test func isNoneWhereItDoesNotHelp() throws {
    #expect(
      LogitAdjustment.best(for: MutableBuffer([0.1, 0]), task: try task(heldOutLabel: "common")).strength == 0
    )
  }
}
