import Testing

@testable import GlossaEvaluation

struct CalibrationTests {
  private func calibration(_ answers: [(Double, Bool)]) -> Calibration {
    answers.reduce(into: Calibration()) { $0.add(probability: $1.0, isCorrect: $1.1) }
  }

  @Test func expectedErrorWeighsEachBinsGap() {
    let calibration = calibration([(0.95, true), (1, false), (0.5, true), (0.5, true)])
    #expect(isClose(calibration.expectedError, 0.5 * 0.475 + 0.5 * 0.5))
    #expect(calibration.bins.map(\.count) == [0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 2])
  }

  @Test func findsTheLowestThresholdThatReachesAPrecision() throws {
    let calibration = calibration([(0.3, false), (0.58, false), (0.6, true), (0.7, false), (0.9, true)])
    let point = try #require(calibration.operatingPoint(forPrecision: 0.6))
    #expect(point.threshold == 0.581)
    #expect(point.answerCount == 3 && point.coverage == 0.6)
    #expect(calibration.operatingPoint(forPrecision: 1)?.threshold == 0.701)
    #expect(self.calibration([(0.9, false)]).operatingPoint(forPrecision: 0.5) == nil)
  }

  @Test(arguments: [0.29, 0.57, 0.58, 0.999])
  func anAnswerAtAThresholdIsGiven(probability: Double) {
    #expect(calibration([(probability, true)]).operatingPoints.last?.threshold == probability)
    #expect(calibration([(probability.nextDown, true)]).operatingPoints.last?.threshold != probability)
  }

  @Test func impossibleProbabilitiesDoNotTrap() {
    #expect(calibration([(.nan, true), (.infinity, true), (-1, false)]).answerCount == 2)
  }
}
