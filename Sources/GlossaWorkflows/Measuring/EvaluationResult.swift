/// How well a model did on labelled data.
public struct EvaluationResult: WorkflowResult {
  /// The findings, ready to be set as HTML or Markdown.
  public let report: Report
  /// The verdict in plain words, a line each, and then every other warning of the run.
  public let warnings: [DataWarning]

  /// The figures.
  public var scorecard: Scorecard { report.scorecard }

  /// The requirements that the model did not meet.
  public var missedRequirements: [Requirement.Verdict] { report.verdicts.filter { !$0.isMet } }

  /// The result as one line of JSON.
  public var json: String {
    var json = report.json
    json["warnings"] = warnings.json
    return json.text()
  }

  /// The findings for people, which list every label only if `allLabels` is set or they are few.
  package func passages(allLabels: Bool) -> [Passage] {
    let heading = Passage.heading("\(report.title) on \(report.source): \(scorecard.size)")
    return [heading] + scorecard.passages(allLabels: allLabels) + report.findings + report.verdictPassages
  }
}
