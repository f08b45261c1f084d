/// How a new model differs from an old one.
public struct ComparisonResult: WorkflowResult {
  /// Both models' figures, the paired test, and how many examples were fixed and broken.
  public let comparison: Comparison
  /// The metrics by which the new model is worse by more than the request's tolerance.
  public let regressions: [Comparison.Regression]
  /// The comparison as a page.
  public let report: ComparisonReport

  let request: ComparisonRequest

  /// The result as one line of JSON.
  public var json: String { comparison.json.text() }

  /// A summary in GitHub's Markdown.
  public var markdown: String { passages.markdown + "\n" }

  /// The summary for people.
  package var passages: [Passage] {
    let heading = Passage.heading(
      "\(request.old) → \(request.new) on \(request.data): \(comparison.new.size)")
    return [heading] + comparison.passages(allLabels: request.listsAllLabels)
  }
}
