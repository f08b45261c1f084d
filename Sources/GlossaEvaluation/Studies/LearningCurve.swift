import Glossa

/// How a recipe's score grows with its training data, which tells whether labelling more would help.
public struct LearningCurve: Sendable {
  /// The score at one amount of training data.
  public struct Point: Sendable {
    /// How many examples a model learned from.
    public let trainingCount: Int
    /// What such a model scored on held-out examples.
    public let scorecard: Scorecard

    package init(trainingCount: Int, scorecard: Scorecard) {
      self.trainingCount = trainingCount
      self.scorecard = scorecard
    }
  }

  /// The points, each with about twice the training data of the one before.
  public let points: [Point]
  /// What the last doubling added to the headline figure, with a paired 95% interval.
  ///
  /// Curves flatten, so another doubling usually adds somewhat less.
  public let lastGain: Estimate

  package init(points: [Point], lastGain: Estimate) {
    self.points = points
    self.lastGain = lastGain
  }

  var metric: Metric { points.last?.scorecard.headline.metric ?? .accuracy }
}
