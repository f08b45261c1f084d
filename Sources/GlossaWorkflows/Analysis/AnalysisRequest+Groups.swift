extension AnalysisRequest {
  /// Counts the texts and averages their sentiment by group, in place of answering each.
  public func groups(by grouping: Grouping, in context: WorkflowContext = WorkflowContext()) throws
    -> GroupsResult
  {
    guard unit == nil, top == nil else {
      throw GlossaError.badRequest(
        "\(setting: "unit") and \(setting: "top") tell of single texts, not of groups")
    }
    let analyzer = try analyzer(parts: parts.intersection(.sentiment).union(grouping.parts))
    let source = try open(for: analyzer, in: context)
    if case .entity(let label) = grouping.key { try Self.checkFinds(label, analyzer) }
    var tally = SentimentGroups()
    var rowCount = 0
    // A column may first appear in any row, so only the end shows that there is none.
    var lacksColumn: GlossaError?
    while let batch = try source.nextBatch() {
      let rows = batch.filter { $0.error == nil }
      if case .column(let name) = grouping.key {
        if rowCount == 0 { lacksColumn = rows.first.map { Self.missingColumn(name, in: $0) } }
        if rows.contains(where: { $0[column: name] != nil }) { lacksColumn = nil }
        if let lacksColumn, source.hasFixedColumns { throw lacksColumn }
      }
      rowCount += rows.count
      for (row, analysis) in zip(rows, rows.flatMapBlocks { $0.map(analyzer.analysis(of:)) }) {
        switch grouping.key {
        case .column(let name): tally.add(analysis, to: [row[column: name] ?? ""].filter { !$0.isEmpty })
        case .language: tally.add(analysis, to: [analysis.language])
        case .entity(let label): tally.add(analysis, toEntitiesLabeled: label)
        }
      }
    }
    if let lacksColumn { throw lacksColumn }
    if tally.ungroupedCount > 0 {
      context.note("\(tally.ungroupedCount.counted("row")) with no \(grouping.title) went into no group.")
    }
    return GroupsResult(
      grouping: grouping, groups: tally.groups, rowCount: rowCount, ungroupedCount: tally.ungroupedCount,
      labels: analyzer.classifiers.first?.labels ?? [])
  }

  /// Writes the groups to `destination`.
  public func write(
    groupsBy grouping: Grouping, to destination: Destination, as format: AnswerFormat,
    in context: WorkflowContext = WorkflowContext()
  ) throws {
    try write(groupsBy: grouping, to: destination, in: context) { $0.write(to: $1, as: format) }
  }

  /// Writes the groups in a front end's own form.
  package func write(
    groupsBy grouping: Grouping, to destination: Destination, in context: WorkflowContext,
    rendering render: (GroupsResult, AnswerBuffer) -> Void
  ) throws {
    try check(destination)
    let buffer = AnswerBuffer()
    render(try groups(by: grouping, in: context), buffer)
    try destination.write { try $0(buffer.bytes) }
  }

  private static func checkFinds(_ label: String, _ analyzer: Analyzer) throws {
    let taggers = [try WordTagger(builtin: .entities)] + analyzer.taggers
    let labels = Set(taggers.flatMap(\.spanLabels)).sorted()
    guard !labels.contains(label) else { return }
    throw GlossaError.badRequest(
      "no model finds names of the kind \(label.quoted())",
      remedy: "Choose \(labels.listed(conjunction: "or")).")
  }

  private static func missingColumn(_ name: String, in row: DataRow) -> GlossaError {
    let choices = row.columns.map(\.name) + ["@language", "@entity:PER"]
    return GlossaError(
      "there is no column \(name.quoted()) to group by",
      remedy: "Choose \(choices.listed(conjunction: "or", limit: 30)).", file: row.location.file)
  }
}

extension Tagger {
  fileprivate var spanLabels: [String] {
    self is Gazetteer ? labels : labels.flatMap { scheme.spans(in: [$0]) }.map(\.label)
  }
}
