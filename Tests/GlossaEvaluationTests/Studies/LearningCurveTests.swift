import Testing

@testable import GlossaEvaluation

struct LearningCurveTests {
  @Test(arguments: [
    (0.01...0.05, "would probably help"), (-0.004...0.006, "unlikely to help"), (-0.02...0.06, "too few"),
  ])
  func adviceFollowsTheIntervalOfTheLastGain(interval: ClosedRange<Double>, advice: String) {
    let gain = Estimate((interval.lowerBound + interval.upperBound) / 2, interval: interval)
    #expect(LearningCurve(points: [], lastGain: gain).advice.contains(advice))
  }
}
