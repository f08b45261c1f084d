import Glossa
import Testing

@testable import GlossaEvaluation

struct EstimateTests {
  /// The bounds are those of SciPy's `binomtest(k, n).proportion_ci(method="wilson")`.
  @Test(arguments: [(8, 10, 0.490162, 0.943318), (0, 20, 0, 0.161125), (20, 20, 0.838875, 1)])
  func independentTrialsGetWilsonsInterval(right: Int, trials: Int, lower: Double, upper: Double) throws {
    var ratio = Ratio()
    for trial in 0..<trials { ratio += Ratio(trial < right) }
    for estimate in [ratio.estimate, Estimate(successes: right, trials: trials)] {
      let interval = try #require(estimate.interval)
      #expect(isClose(interval.lowerBound, lower, within: 1e-6))
      #expect(isClose(interval.upperBound, upper, within: 1e-6))
    }
  }

  @Test func answersThatFailTogetherCountAsOneTrial() throws {
    var sentences = Ratio()
    for sentence in 0..<10 { sentences += Ratio(sentence < 8 ? 30 : 0, of: 30) }
    #expect(isClose(try #require(sentences.estimate.interval).lowerBound, 0.490162, within: 1e-6))
  }

  @Test func nothingMeasuredCouldBeAnything() {
    #expect(Ratio().estimate == Estimate(0, interval: 0...1))
  }

  @Test func macroF1OfRareLabelsHasNoInterval() {
    #expect(
      ClassifierEvaluation(actual: "aaaaabc", predicted: "aaaaabb").scorecard[.macroF1]?.interval == nil)
  }

  @Test func macroF1IntervalCoversTheTruthAsOftenAsItSays() {
    // Three labels of unequal size, as cells of a matrix in proportion to their probability.
    let population = Array(zip("aaaaaaaaaaaabbbbbccc", "aaaaaaaaaabcbbbbacca"))
    func matrix(_ pairs: [(Character, Character)]) -> ConfusionMatrix {
      pairs.reduce(into: ConfusionMatrix()) { $0.add(.init(actual: String($1.0), predicted: String($1.1))) }
    }
    let truth = matrix(population).macroF1.value
    var random = SeededGenerator(seed: 1)
    let covered = (0..<300).count { _ in
      let sample = (0..<120).map { _ in population[random.integer(below: population.count)] }
      return matrix(sample).macroF1.interval?.contains(truth) == true
    }
    #expect((273...295).contains(covered))
  }
}
