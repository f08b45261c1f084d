import Glossa

/// An evaluation written out for people: a page to explore, or a summary for a pull request.
///
/// ```swift
/// let report = classifier.report(on: evaluation, title: "Sentiment 1.0", source: "last month's reviews")
/// try report.write(to: URL(filePath: "report.html"))
/// ```
public struct Report: Sendable {
  /// The features that speak most for one label.
  struct LabelFeatures: Sendable {
    let label: String
    let features: [(name: String, weight: Double)]
  }

  /// How much a word of a text spoke for a wrong answer, or against it if negative.
  struct Influence: Sendable {
    let range: Range<String.Index>
    let weight: Double
  }

  /// What was measured, such as a model's name.
  public var title: String
  /// The data that it was measured on, in words.
  public var source: String
  /// A precision for which to name the threshold.
  public var wantedPrecision: Double?
  /// The release requirements that were checked.
  public var verdicts: [Requirement.Verdict] = []
  /// Whether more data would help.
  public var learningCurve: LearningCurve?

  /// Facts about the model, such as its version.
  package var details: [(name: String, value: String)] = []
  /// The results by fold.
  package var crossValidation: [Passage] = []
  /// Whether the model whose features are shown went on to learn from the examples that it is scored on.
  package var isRefitted = false

  let scorecard: Scorecard
  var strongestFeatures: [LabelFeatures] = []
  /// The words behind each of the scorecard's most confident mistakes.
  var influences: [[Influence]] = []

  /// Creates a report of the figures and examples in `evaluation`, whichever model gave them.
  public init(_ evaluation: some Evaluation, title: String, source: String) {
    scorecard = evaluation.scorecard
    self.title = title
    self.source = source
  }

  /// One self-contained page, which loads nothing from a network.
  public var html: String { ReportPage(report: self).document.text }

  /// A summary in GitHub's Markdown.
  public var markdown: String {
    let warning = scorecard.unknownLabelWarning.map { Passage.paragraph("Warning: \($0).") }
    let mistakes = scorecard.examples.mistakes.prefix(10)
    var passages = [.paragraph(subtitle + "."), warning].compactMap { $0 } + self.passages()
    if !mistakes.isEmpty {
      passages += [.heading("The most confident mistakes"), .table(TextTable(mistakes: Array(mistakes)))]
    }
    return "## \(title.escapedForMarkdown)\n\n\(passages.markdown)\n"
  }

  /// Writes the report as HTML or as Markdown, by the extension of `url`.
  public func write(to url: URL) throws {
    let text = try ReportFormat(path: url.relativePath) == .html ? html : markdown
    try AtomicFile.write(Array(text.utf8), to: url.relativePath)
  }

  /// Which data the figures were measured on, and how much of it.
  package var subtitle: String { "Measured on \(source): \(scorecard.size)" }

  /// The figures and tables, without examples.
  package func passages(allLabels: Bool = false) -> [Passage] {
    scorecard.passages(allLabels: allLabels) + findings
  }

  /// What was asked for beside the figures.
  package var findings: [Passage] {
    let threshold = wantedPrecision.map { [Passage.paragraph(scorecard.advice(forPrecision: $0))] }
    return (threshold ?? []) + crossValidation + (learningCurve?.passages ?? []) + verdicts.passages
  }
}

/// The kinds of file that a report can be.
package enum ReportFormat {
  case html, markdown

  package init(path: String) throws {
    switch URL(filePath: path).pathExtension.lowercased() {
    case "html", "htm": self = .html
    case "md", "markdown": self = .markdown
    default:
      throw GlossaError(
        "cannot tell what kind of report to write", remedy: "End its name in .html or .md.", file: path,
        kind: .option)
    }
  }
}
