import Glossa

extension Scorecard {
  /// The object that `glossa evaluate --json` prints.
  package var json: JSONValue {
    var json: JSONValue = ["example_count": JSONValue(exampleCount)]
    if let tokens {
      json["token_count"] = JSONValue(tokens.count)
      json["unseen_word_count"] = JSONValue(tokens.unseenCount)
      json["seen_span_count"] = tokens.spanCounts.map { JSONValue($0.seen) }
      json["unseen_span_count"] = tokens.spanCounts.map { JSONValue($0.unseen) }
    }
    json["group_count"] = groupCount.map { JSONValue($0) }
    json["headline_metric"] = JSONValue(headline.metric.name)
    for figure in figures { json.set(figure.metric.name, to: figure.estimate) }
    json["baseline"] = baseline.map { ["label": JSONValue($0.label), "accuracy": JSONValue($0.accuracy)] }
    json["threshold"] = threshold.map { JSONValue($0) }
    json["unknown_labels"] = JSONValue(unknownLabels)
    // Every lemma would be a label of its own.
    let byLabel = subject == .lemma ? ConfusionMatrix() : tokens?.confusion ?? confusion
    json["per_label"] = .array(byLabel.scores.map(\.json))
    json["confusion"] = byLabel.json
    if let spans = subject == .span ? confusion : slots?.confusion {
      json["span_scoring"] = "conlleval"
      json["per_span_label"] = .array(spans.scores.map(\.json))
      json["span_confusion"] = spans.json
    }
    if calibration.answerCount > 0 { json["calibration_bins"] = calibration.json }
    return json
  }

  /// The count and the key figures alone.
  var briefJSON: JSONValue {
    keyFigures.reduce(into: ["example_count": JSONValue(exampleCount)]) {
      $0.set($1.metric.name, to: $1.estimate)
    }
  }
}

extension JSONValue {
  /// Sets `key` to the estimate's value, and `key_interval` to its bounds if it has any.
  package mutating func set(_ key: String, to estimate: Estimate) {
    self[key] = JSONValue(estimate.value)
    self[key + "_interval"] = estimate.interval.map { [JSONValue($0.lowerBound), JSONValue($0.upperBound)] }
  }
}

extension LabelScore {
  var json: JSONValue {
    [
      "label": JSONValue(label), "precision": JSONValue(precision), "recall": JSONValue(recall),
      "f1": JSONValue(f1), "support": JSONValue(support),
    ]
  }
}

extension ConfusionMatrix {
  fileprivate var json: JSONValue {
    .array(
      cells.map { cell, count in
        ["actual": JSONValue(cell.actual), "predicted": JSONValue(cell.predicted), "count": JSONValue(count)]
      })
  }
}

extension Calibration.OperatingPoint {
  var json: JSONValue {
    var json: JSONValue = ["threshold": JSONValue(threshold), "coverage": JSONValue(coverage)]
    json.set("precision", to: precision)
    return json
  }
}

extension Calibration {
  fileprivate var json: JSONValue {
    .array(
      bins.filter { $0.count > 0 }.map { bin in
        [
          "mean_probability": JSONValue(bin.meanProbability), "accuracy": JSONValue(bin.accuracy.value),
          "count": JSONValue(bin.count),
        ]
      })
  }
}
