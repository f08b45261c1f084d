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
    let labels = dataset.kind == .labeledText ? profile.labelCounts.keys.sorted() : []
    let test = try read(.test, from: test, beside: dataset, labels: labels)
    let validation = try read(.validation, from: nil, beside: dataset, labels: labels)
    let overlaps = [validation].compactMap { $0.map { Overlap(training: dataset, heldOut: $0) } }.filter {
      !$0.isEmpty
    }
    let found =
      dataset.warnings + (test?.warnings ?? []) + CorpusAudit(dataset, test: test).problems
      + overlaps.map {
        $0.warning(part: "validation", consequence: "; training leaves them out of one of the two")
      }
      + dataset.groupCandidates.prefix(2).map(\.suggestion)
    let problems = found.map { $0.spelled(by: context.spelling) }
    return CheckResult(dataset: dataset, profile: profile, test: test, problems: problems, suspects: suspects)
  }

  /// The data at `path`, or else the part that the data comes with, if it has that one.
  private func read(
    _ part: ReadingOptions.Part, from path: String?, beside dataset: Dataset, labels: [String]
  ) throws -> Dataset? {
    let isSplit = dataset.parts.contains(.training) && dataset.parts.contains(part)
    let hasOwn =
      isSplit && (input.part ?? .training) == .training && input.paths.count == 1 && input.paths != ["-"]
    guard let path = path ?? (hasOwn ? input.paths[0] : nil) else { return nil }
    var options = input.reading.forTesting(labels: labels)
    options.part = part
    let kind = dataset.kind == .taggedSentence ? dataset.kind : input.kind
    return try Dataset(contentsOf: [URL(data: path)], as: kind, options: options)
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
