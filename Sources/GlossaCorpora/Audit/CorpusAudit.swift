import Glossa

/// What is amiss in a corpus, and between it and its test data: the things that make a model worse, or its
/// scores too good.
public struct CorpusAudit: Sendable {
  /// Each sort of problem that was found, with its places.
  public let problems: [DataWarning]

  /// The problems that are worth a word on every training run. Copies and mild imbalance are not.
  public let seriousProblems: [DataWarning]

  /// Audits `corpus`, and its relation to `test` if that is given.
  ///
  /// Texts count as equal if they differ only in letter case, in the composition of accents, or in outer space.
  ///
  /// - Complexity: O(*n*) in the total length of the texts.
  public init<Example>(_ corpus: Corpus<Example>, test: Corpus<Example>? = nil) {
    self.init(corpus, test: test, seekingCopies: true)
  }

  /// The same. Training looks for near-copies and overlap by itself, and need not have that done twice.
  @_specialize(where Example == LabeledText)
  @_specialize(where Example == TaggedSentence)
  package init<Example>(_ corpus: Corpus<Example>, test: Corpus<Example>?, seekingCopies: Bool) {
    let log = WarningLog()
    let texts = TextAudit(corpus, log: log)
    let labels = LabelAudit(corpus, log: log)
    labels.checkSpellings()
    texts.checkRepeats()
    if seekingCopies { texts.checkNearCopies() }
    texts.checkEncoding()
    labels.checkCounts()
    if let test {
      if seekingCopies, case let overlap = Overlap(training: corpus, heldOut: test), !overlap.isEmpty {
        log.add(overlap.warning(part: "test", consequence: ", which makes test scores too good"))
      }
      labels.compare(with: LabelAudit(test, log: log))
    }
    problems = log.warnings
    let harmless = [Concern.duplicate.kind, Concern.nearCopies.kind]
    seriousProblems = problems.filter {
      !harmless.contains($0.kind) && ($0.kind != "imbalance" || labels.largestShare >= 0.75)
    }
  }
}

extension Corpus<LabeledText> {
  /// Throws if no classifier could learn from this corpus: it has one label, or its labels are identifiers.
  public func checkTrainable() throws {
    let labels = labelCounts.keys.sorted()
    let column = labelColumn.map(Column.init)
    if labels.count == 1 {
      throw GlossaError(
        "every text has the label \(labels[0].quoted()), and a classifier needs two labels or more",
        remedy: "Add texts with another label"
          + (column == nil ? "." : ", or name another \(setting: "labelColumn")."),
        file: name)
    }
    let isNamedID = column.map { ColumnRole.id.rank(of: $0.name) != nil } ?? false
    let isSuspect = count >= 20 || count >= 3 && (isNamedID || count >= 6 && labels.allSatisfy(\.isNumeral))
    guard isSuspect, 10 * labels.count > 9 * count, allSatisfy({ $0.labels.count == 1 }) else { return }
    throw GlossaError(
      "\(column?.title ?? "the label") has \(labels.count.grouped) different values in \(count.counted("row")), such as"
        + " \(labels[0].quoted()), so it looks like an id rather than a label",
      remedy: "Name the labels' column with \(setting: "labelColumn"), or add more texts for each label.",
      file: name)
  }
}
