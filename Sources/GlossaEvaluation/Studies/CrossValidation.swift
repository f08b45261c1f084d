import Glossa

/// What a recipe scored when each part of a corpus was held out in turn.
public struct CrossValidation<Result: Evaluation>: Sendable {
  /// The evaluation of each held-out part.
  public let folds: [Result]
  /// The evaluation of all the parts together, in which every example counts once.
  public let pooled: Result

  /// Pools `folds`, of which there must be at least one.
  package init(folds: [Result]) {
    self.folds = folds
    pooled = Result(merging: folds)
  }

  /// The sample standard deviation of the folds' headline figures.
  public var standardDeviation: Double {
    let values = headlines
    let mean = values.reduce(0, +) / Double(values.count)
    return (values.reduce(0) { $0 + ($1 - mean) * ($1 - mean) } / Double(max(1, values.count - 1)))
      .squareRoot()
  }

  /// Each fold's value of the pooled headline metric.
  var headlines: [Double] {
    let metric = pooled.scorecard.headline.metric
    // A fold may happen to hold no text with several labels. Its micro F1 is then its accuracy.
    return folds.map { $0.scorecard[metric]?.value ?? $0.accuracy }
  }

  /// The pooled evaluation's JSON, with the folds.
  package var json: JSONValue {
    var json = pooled.json
    json["standard_deviation"] = JSONValue(standardDeviation)
    json["folds"] = .array(folds.map(\.scorecard.briefJSON))
    return json
  }
}
