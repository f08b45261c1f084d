import Glossa

extension Drift {
  /// The findings as an object.
  package var json: JSONValue {
    [
      "drifted": JSONValue(isDrifted), "p_value": JSONValue(pValue),
      "unfamiliar_share": JSONValue(unfamiliarShare), "estimated_accuracy": JSONValue(estimatedAccuracy),
      "estimated_accuracy_if_labels_apply": JSONValue(estimatedAccuracyIfLabelsApply),
      "reference_accuracy": JSONValue(referenceAccuracy), "example_count": JSONValue(textCount),
      "reference_count": JSONValue(referenceCount), "label_shifts": .array(labelShifts.map(\.json)),
      "new_terms": .array(newTerms.map(\.json)), "new_topics": .array(newTopics.map(\.json)),
      "changes": .array(changes.map(\.json)), "label_shares": .array(labelShares.map(\.json)),
    ]
  }
}

extension Drift.LabelShift {
  fileprivate var json: JSONValue {
    [
      "label": JSONValue(label), "reference_share": JSONValue(referenceShare), "share": JSONValue(share),
      "change": JSONValue(change),
    ]
  }
}

extension Drift.NewTerm {
  fileprivate var json: JSONValue {
    [
      "term": JSONValue(term), "count": JSONValue(count), "reference_share": JSONValue(referenceShare),
      "share": JSONValue(share),
    ]
  }
}

extension Drift.NewTopic {
  fileprivate var json: JSONValue {
    ["count": JSONValue(count), "keywords": JSONValue(keywords), "examples": JSONValue(examples)]
  }
}

extension Drift.Change {
  fileprivate var json: JSONValue {
    [
      "description": JSONValue(description), "reference_share": JSONValue(referenceShare),
      "share": JSONValue(share),
    ]
  }
}
