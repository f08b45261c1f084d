import Glossa

extension Comparison {
  /// The object that `glossa compare --json` prints.
  package var json: JSONValue {
    var json: JSONValue = [
      "example_count": JSONValue(new.exampleCount), "headline_metric": JSONValue(new.headline.metric.name),
    ]
    json.set("difference", to: difference)
    json["p_value"] = JSONValue(pValue)
    json["significant"] = JSONValue(isSignificant)
    json["significance_test"] = JSONValue(pairs.testName)
    json["fixed_count"] = JSONValue(fixedCount)
    json["broken_count"] = JSONValue(brokenCount)
    json["label_changes"] = .array(
      labelChanges.map { old, new in
        [
          "label": JSONValue(new.label), "old_f1": JSONValue(old.f1), "new_f1": JSONValue(new.f1),
          "difference": JSONValue(new.f1 - old.f1), "support": JSONValue(new.support),
        ]
      })
    json["fixed"] = .array(pairs.fixed.prefix(20).map(\.json))
    json["broken"] = .array(pairs.broken.prefix(20).map(\.json))
    json["old"] = old.json
    json["new"] = new.json
    return json
  }
}

extension Comparison.Change {
  /// The example with the new model's answer, and the old model's after it.
  var json: JSONValue {
    var json = new.json
    json["old_predicted_" + new.answerKey] = new.value(of: old.predicted)
    json["old_predicted_tags"] = old.slots.map { JSONValue($0.predicted) } ?? json["old_predicted_tags"]
    json["change"] = JSONValue(name)
    return json
  }

  var name: String { isFixed ? "fixed" : "broken" }
}
