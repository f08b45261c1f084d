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

  /// Whether more data would help, in two sentences.
  public var advice: String {
    let interval = lastGain.interval ?? -1...1
    let verdict =
      if interval.upperBound < 0.01 {
        "More data of the same kind is unlikely to help much."
      } else if interval.lowerBound > 0 {
        "More data would probably help."
      } else {
        "There are too few held-out examples to tell whether more data would help."
      }
    return "\(verdict) The last doubling changed \(metric.phrase) by \(lastGain.pointsText)."
  }

  var metric: Metric { points.last?.scorecard.headline.metric ?? .accuracy }

  package var json: JSONValue {
    var json: JSONValue = ["headline_metric": JSONValue(metric.name)]
    json["points"] = .array(
      points.map { point in
        var json = point.scorecard.briefJSON
        json["training_count"] = JSONValue(point.trainingCount)
        return json
      })
    json.set("last_gain", to: lastGain)
    json["advice"] = JSONValue(advice)
    return json
  }

  var table: TextTable {
    let rows = points.map { point in
      let estimate = point.scorecard.headline.estimate
      return [point.trainingCount.grouped, estimate.value.asPercentage, estimate.intervalText]
    }
    return TextTable(header: ["Trained on", metric.title, "95% interval"], rows: rows, textColumns: 0)
  }

  package var passages: [Passage] { [.heading("Learning curve"), .table(table), .paragraph(advice)] }
}
