import Glossa

/// A comparison written out as a page, with the fixed and the broken examples side by side.
///
/// ```swift
/// let report = ComparisonReport(comparison, title: "Sentiment 1.0 → 1.1", source: "last month's reviews")
/// try Data(report.html.utf8).write(to: URL(filePath: "change.html"))
/// ```
public struct ComparisonReport: Sendable {
  /// What was compared, such as the two models' names.
  public var title: String
  /// The data that they were compared on, in words.
  public var source: String

  let comparison: Comparison
  let oldModel: (any StoredModel)?
  let newModel: (any StoredModel)?

  /// Creates a report. Given the models, the page also shows the words behind each wrong answer.
  public init(
    _ comparison: Comparison, old: (any StoredModel)? = nil, new: (any StoredModel)? = nil, title: String,
    source: String
  ) {
    self.comparison = comparison
    oldModel = old
    newModel = new
    self.title = title
    self.source = source
  }

  /// One self-contained page, which loads nothing from a network.
  public var html: String { ComparisonPage(report: self).document.text }
}
