import GlossaWorkflows

extension Page {
  /// Prints a text, and under it a line for each finding.
  func print(_ answer: AnalysisAnswer, of text: String) {
    print("\(text, .bold)")
    let findings = answer.findings
    let width = findings.map(\.name.count).max() ?? 0
    let language = answer.analysis.language
    let missing = StyledText(language == "und" ? "(language unknown)" : "(not for \(language))", .faint)
    for (name, value) in findings {
      let shown = value.map { $0.isEmpty ? StyledText("(none)", .faint) : StyledText($0) }
      print("  \(name, .cyan)\(String(repeating: " ", count: width - name.count))  \(shown ?? missing)")
    }
  }

  /// Prints a table of groups, each with a bar for its sentiment.
  func print(_ result: GroupsResult) {
    let lines = result.table.lines
    print(StyledText(lines[0], .bold))
    for (line, group) in zip(lines.dropFirst(), result.groups) {
      print("\(line)\(group.meanSentiment.map(Self.bar) ?? "")")
    }
  }

  /// A bar that grows left from its axis for a negative score, and right for a positive one.
  private static func bar(_ score: Double) -> StyledText {
    let half = 10
    let length = Int((min(1, score.magnitude) * Double(half)).rounded())
    let blocks = String(repeating: "█", count: length)
    let gap = String(repeating: " ", count: 2 + half - (score < 0 ? length : 0))
    return score < 0 ? "\(gap)\(blocks, .red)\("│", .faint)" : "\(gap)\("│", .faint)\(blocks, .green)"
  }
}
