import Glossa

/// What widens an evaluation's intervals beyond those of independent examples and a finished model.
struct Uncertainty: Sendable {
  /// How fast a score may still rise with the logarithm of the training data, as a share of its distance from
  /// the baseline or from 100%, whichever is nearer. The learning curves of public corpora are no steeper.
  private static let steepestLearning = 0.5
  /// How much more a held-out figure varies around the final model's than its examples alone would make it. Its
  /// models are not the final one, and the folds, which train on each other, err together (Bates et al., 2021).
  private static let refittingEffect = 1.5

  var clustering = Clustering()
  /// The share of the final model's training examples that the measured models learned from.
  var learnedShare = 1.0

  mutating func add(_ other: Uncertainty) {
    clustering += other.clustering
    learnedShare = min(learnedShare, other.learnedShare)
  }

  /// `scorecard` with intervals that count groups, and that reach as high as the final model may score.
  ///
  /// - Parameter scores: What each example added to F1 over all answers, which is every headline figure.
  func applied(to scorecard: Scorecard, scores: Ratio) -> Scorecard {
    let effect = clustering.designEffect(on: scores, count: scorecard.exampleCount, around: scores.value)
    let headline = scorecard.headline.estimate.value
    let floor = scorecard.headline.metric == .accuracy ? scorecard.baseline?.accuracy ?? 0 : 0
    let gain = Self.steepestLearning * -log(learnedShare) * max(0, min(1 - headline, headline - floor))
    func adjusted(_ figure: Scorecard.Figure) -> Scorecard.Figure {
      let estimate = figure.estimate.widened(by: learnedShare < 1 ? Self.refittingEffect * effect : effect)
      guard !figure.metric.isDistance else { return Scorecard.Figure(figure.metric, estimate) }
      return Scorecard.Figure(figure.metric, estimate.extended(by: figure.metric.prefersLower ? -gain : gain))
    }
    var result = scorecard
    result.headline = adjusted(scorecard.headline)
    result.figures = scorecard.figures.map(adjusted)
    result.calibration.designEffect = effect
    result.designEffect = effect
    result.groupCount = clustering.exampleCount == scorecard.exampleCount ? clustering.groupCount : nil
    return result
  }
}
