import Glossa

extension LearningCurve {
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
