// The workflows that make, describe, change or measure a model's file.
extension RequestFields {
  var importing: JSONRequest.Job {
    var request = ImportRequest(source: required("source"), output: requiredOutput)
    request.metadata = metadata
    request.maximumSize = maximumSize
    request.texts = self["texts"]
    return { JSONOutput(describing: try request.run(in: $0)) }
  }

  var inspection: JSONRequest.Job {
    let request = InspectionRequest(model: required("model"), featureCount: self["top_features", 1...100_000])
    return { _ in JSONOutput(describing: try request.run()) }
  }

  var editing: JSONRequest.Job {
    var request = EditRequest(model: required("model"), output: output("output"))
    request.threshold = threshold
    request.metadata = metadata
    return { _ in JSONOutput(describing: try request.run()) }
  }

  var exporting: JSONRequest.Job {
    let request = ExportRequest(model: required("model"), output: requiredOutput)
    return { _ in JSONOutput(try request.run()) }
  }

  var evaluation: JSONRequest.Job {
    var request = EvaluationRequest(model: required("model"), data: required("data"))
    request.report = output("report")
    request.errors = output("errors")
    request.requirements = attempt { try list("require").map(Requirement.init(parsing:)) } ?? []
    request.precision = self["precision", 0...1]
    request.threshold = threshold
    request.reading = reading
    let listsAllLabels = flag("all_labels")
    return { context in
      let result = try request.run(in: context)
      try MissedGate.check(result.missedRequirements.map(\.description))
      return JSONOutput(result, result.passages(allLabels: listsAllLabels))
    }
  }

  var comparison: JSONRequest.Job {
    var request = ComparisonRequest(old: required("old"), new: required("new"), data: required("data"))
    request.metrics = attempt { try list("metric").map(Metric.init(named:)) } ?? []
    let tolerance: Double? = self["tolerance", 0...1]
    let isGate = flag("fail_on_regression")
    if !isGate, !request.metrics.isEmpty || tolerance != nil {
      refuse("`metric` and `tolerance` only shape the gate", remedy: "Add `fail_on_regression`.")
    }
    request.tolerance = tolerance ?? 0
    request.report = output("report")
    request.changes = output("changes")
    request.listsAllLabels = flag("all_labels")
    request.reading = reading
    return { context in
      let result = try request.run(in: context)
      if isGate { try MissedGate.check(result.regressions.map(\.description)) }
      return JSONOutput(result, result.passages)
    }
  }

  var drift: JSONRequest.Job {
    var request = DriftRequest(model: required("model"), data: required("data"))
    request.reference = self["reference"]
    request.report = output("report")
    request.reading = reading
    let isGate = flag("require_stable")
    return { context in
      let result = try request.run(in: context)
      if isGate, result.drift.isDrifted { try MissedGate.check([result.drift.verdict]) }
      return JSONOutput(result, result.drift.passages(spelling: context.spelling))
    }
  }
}
