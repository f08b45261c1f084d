/// Tells what data holds, and what is amiss in it, before training.
public struct CheckRequest: Sendable {
  /// The data.
  public var input: DatasetInput
  /// Test data, to find the texts and labels that the two share or lack. By default, the data's own test part.
  public var test: String?
  /// Whether to rank the examples whose labels a model trained on the others contradicts.
  public var findsSuspects = false
  /// How many of the most doubtful examples to list. By default, all.
  public var top: Int?

  /// Creates a request.
  public init(_ input: DatasetInput) { self.input = input }

  /// Checks the data. Its problems are the result: only data that cannot be read throws.
  public func run(in context: WorkflowContext = WorkflowContext()) throws -> CheckResult {
    let dataset = try input.read()
    let suspects =
      findsSuspects ? try SuspectList(dataset, markup: input.markup, limit: top ?? .max, in: context) : nil
    let profile = DatasetProfile(dataset)
    let test = try readTest(
      for: dataset, labels: dataset.kind == .labeledText ? profile.labelCounts.keys.sorted() : [])
    let found =
      dataset.warnings + (test?.warnings ?? []) + CorpusAudit(dataset, test: test).problems
      + dataset.groupCandidates.prefix(2).map(\.suggestion)
    let problems = found.map { $0.spelled(by: context.spelling) }
    return CheckResult(dataset: dataset, profile: profile, test: test, problems: problems, suspects: suspects)
  }

  /// The data of ``test``, or else the test part that the data comes with.
  private func readTest(for dataset: Dataset, labels: [String]) throws -> Dataset? {
    let isSplit = dataset.parts.contains(.training) && dataset.parts.contains(.test)
    let hasOwn =
      isSplit && (input.part ?? .training) == .training && input.paths.count == 1 && input.paths != ["-"]
    guard let path = test ?? (hasOwn ? input.paths[0] : nil) else { return nil }
    let kind = dataset.kind == .taggedSentence ? dataset.kind : input.kind
    return try Dataset(
      contentsOf: [URL(data: path)], as: kind, options: input.reading.forTesting(labels: labels))
  }
}

extension GroupCandidate {
  fileprivate var suggestion: DataWarning {
    DataWarning(
      kind: "group_column",
      wording: """
        \(groupedRowCount.counted("row")) share their \(column.quoted()) with another, in \(groupCount.counted("group")); \
        if the model is for new ones, \(setting: "groupColumn", column) keeps each on one side of every split
        """, count: groupedRowCount)
  }
}

extension DataWarning {
  /// This warning with the settings that it names spelled out for good.
  fileprivate func spelled(by spelling: Message.Spelling) -> DataWarning {
    var warning = self
    warning.message = wording.spelled(by: spelling)
    for index in occurrences.indices {
      warning.occurrences[index].detail = occurrences[index].detailWording?.spelled(by: spelling)
    }
    return warning
  }
}
