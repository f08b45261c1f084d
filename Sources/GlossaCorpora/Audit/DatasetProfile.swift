import Glossa

/// The counts that describe a dataset.
public struct DatasetProfile: Sendable {
  /// How long the texts are, in some unit.
  public struct Lengths: Hashable, Sendable {
    /// The least length.
    public let minimum: Int
    /// The middle length, or the upper of the two in the middle.
    public let median: Int
    /// The mean length.
    public let mean: Double
    /// The greatest length.
    public let maximum: Int
    /// The sum of the lengths.
    public let total: Int

    fileprivate init(_ lengths: [Int]) {
      let sorted = lengths.isEmpty ? [0] : lengths.sorted()
      (minimum, median, maximum) = (sorted[0], sorted[sorted.count / 2], sorted[sorted.count - 1])
      total = sorted.reduce(0, +)
      mean = Double(total) / Double(sorted.count)
    }
  }

  /// How often each label occurs or, in tagged sentences, each tag.
  public let labelCounts: [String: Int]

  /// How many spans have each label, where the data has tags or spans.
  public let spanCounts: [String: Int]?

  /// The scheme of tagged sentences' tags.
  public let scheme: TagScheme?

  /// How many texts have more than one label.
  public let multiLabelCount: Int

  /// The lengths in tokens: the given ones, or else words and punctuation marks.
  public let tokens: Lengths

  /// The lengths in Unicode code points.
  public let characters: Lengths

  /// Counts what `dataset` holds.
  public init(_ dataset: Dataset) {
    let rows = dataset.rows
    let isTagged = dataset.kind == .taggedSentence
    let scheme = rows.tagScheme
    self.scheme = isTagged ? scheme : nil
    labelCounts = rows.lazy.flatMap { isTagged ? $0.tags ?? [] : $0.labels }.tally
    let spanLabels = rows.lazy.flatMap {
      $0.spans?.map(\.label) ?? scheme.spans(in: $0.tags ?? []).map(\.label)
    }
    spanCounts = rows.contains { $0.spans != nil || $0.tags != nil } ? spanLabels.tally : nil
    multiLabelCount = rows.count { $0.labels.count > 1 }
    tokens = Lengths(
      rows.mapInParallel { $0.tokens?.count ?? $0.text.withBytes { WordBreaks($0).words.count } })
    characters = Lengths(rows.mapInParallel { $0.text.withBytes { $0.count { !$0.isContinuation } } })
  }
}

extension [DataRow] {
  /// The scheme of the rows' tags. Tags that were made from spans are IOB2, however few there are.
  var tagScheme: TagScheme {
    contains { $0.spans != nil } ? TagScheme(.iob2) : TagScheme(detectingIn: compactMap(\.tags))
  }
}

extension CorpusAudit {
  /// Audits a dataset as the kind of corpus that it is.
  public init(_ dataset: Dataset, test: Dataset? = nil) {
    switch dataset.kind {
    case .labeledText: self.init(dataset.corpus(of: LabeledText.self), test: test?.corpus())
    case .taggedSentence: self.init(dataset.corpus(of: TaggedSentence.self), test: test?.corpus())
    }
  }
}
