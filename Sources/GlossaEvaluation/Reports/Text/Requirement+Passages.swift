extension [Requirement.Verdict] {
  /// A table of the verdicts, if there are any.
  package var passages: [Passage] {
    let rows = map { [$0.requirement.metric.name, $0.boundText, $0.isMet ? "met" : "MISSED", $0.valueText] }
    let table = TextTable(header: ["Metric", "Bound", "Verdict", "Value"], rows: rows, textColumns: 3)
    return isEmpty ? [] : [.heading("Requirements"), .table(table)]
  }
}
