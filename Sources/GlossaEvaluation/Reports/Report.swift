import Glossa
import GlossaCorpora

/// An evaluation written out for people: a page to explore, or a summary for a pull request.
///
/// ```swift
/// let report = Report(evaluation, of: classifier, title: "Sentiment 1.0", source: "last month's reviews")
/// try report.write(to: URL(filePath: "report.html"))
/// ```
public struct Report: Sendable {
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

  /// The results by fold.
  package var crossValidation: [Passage] = []
  /// Whether the model went on to learn from the examples that its recipe was scored on.
  package var isRefitted = false
  /// What else a reader must know to trust the figures, such as that the data overlaps.
  package var cautions: [DataWarning] = []
  /// The figures that the verdict rests on, if those of the report flatter the model.
  package var honestScorecard: Scorecard?
  /// How the verdict names settings.
  package var spelling = Message.librarySpelling

  package let scorecard: Scorecard
  let model: (any StoredModel)?

  /// Creates a report of the figures and examples in `evaluation`.
  ///
  /// Given the model, the page also shows its strongest features and the words behind its mistakes.
  public init(
    _ evaluation: some Evaluation, of model: (any StoredModel)? = nil, title: String, source: String
  ) {
    self.init(evaluation.scorecard, of: model, title: title, source: source)
  }

  package init(_ scorecard: Scorecard, of model: (any StoredModel)?, title: String, source: String) {
    self.scorecard = scorecard
    self.model = model
    self.title = title
    self.source = source
  }

  /// The verdict in plain words, a line each: whether the model beats guessing, how sure that is, which labels
  /// not to rely on, and what would most likely help.
  ///
  /// Each line has a kind, such as `no_better_than_baseline`.
  public var warnings: [DataWarning] {
    var lines = Assessment(
      scorecard: honestScorecard ?? scorecard, file: model?.file, learningCurve: learningCurve
    ).lines
    // The data that a model learned from says nothing of any other.
    if cautions.contains(where: { $0.kind == "training_data" }) {
      lines.removeAll { $0.kind != "no_better_than_baseline" }
    }
    // Advice comes last, after all that it may answer.
    let findings = lines.prefix { !$0.kind.hasPrefix("advice") }
    return (findings + cautions + lines.dropFirst(findings.count)).map { line in
      var line = line
      let text = line.wording.spelled(by: spelling)
      line.message = text.asSentenceStart + (text.hasSuffix(".") ? "" : ".")
      return line
    }
  }

  /// The same, under a heading.
  package var verdictPassages: [Passage] {
    let lines = warnings.map(\.message)
    return lines.isEmpty ? [] : [.heading(verdictTitle), .list(lines)]
  }

  var verdictTitle: String {
    honestScorecard == nil ? "Verdict" : "Verdict, without the examples that training has"
  }

  /// One self-contained page, which loads nothing from a network.
  public var html: String { ReportPage(report: self).document.text }

  /// A summary in GitHub's Markdown.
  public var markdown: String {
    let warning = scorecard.unknownLabelWarning.map { Passage.paragraph("Warning: \($0).") }
    let mistakes = scorecard.examples.mistakes.prefix(10)
    var passages = [.paragraph(subtitle + "."), warning].compactMap { $0 }
    if scorecard.exampleCount > 0 {
      passages += verdictPassages + [.heading("Figures")] + scorecard.passages() + findings
    }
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
  var subtitle: String {
    scorecard.exampleCount > 0
      ? "Measured on \(source): \(scorecard.size)" : "Not measured, since there were no examples to test on"
  }

  /// What was asked for beside the figures.
  package var findings: [Passage] {
    let threshold = wantedPrecision.map { [Passage.paragraph(scorecard.advice(forPrecision: $0))] }
    return (threshold ?? []) + crossValidation + (learningCurve?.passages ?? []) + verdicts.passages
  }

  /// The scorecard's JSON, with the threshold and the requirements if they were asked for.
  package var json: JSONValue {
    var json = scorecard.json
    if let wantedPrecision {
      json["wanted_precision"] = JSONValue(wantedPrecision)
      json["operating_point"] =
        scorecard.calibration.operatingPoint(forPrecision: wantedPrecision)?.json ?? .null
    }
    if !verdicts.isEmpty { json["requirements"] = .array(verdicts.map(\.json)) }
    return json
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
