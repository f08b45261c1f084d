import Glossa
import GlossaCorpora

/// How a new model differs from an old one on the same examples.
///
/// ```swift
/// let comparison = try Comparison(old: released, new: candidate, on: heldOut)
/// if comparison.isSignificant, comparison.difference.value < 0 { /* keep the old model */ }
/// ```
public struct Comparison: Sendable {
  /// An example that one model gets wholly right and the other does not.
  public struct Change: Sendable {
    /// The old model's answer.
    public let old: JudgedExample
    /// The new model's answer.
    public let new: JudgedExample

    /// Whether the new model is the one that is right.
    public var isFixed: Bool { new.isCorrect }
  }

  /// A metric by which the new model is worse.
  public struct Regression: Sendable, Equatable, CustomStringConvertible {
    /// The metric.
    public let metric: Metric
    /// The old model's value.
    public let oldValue: Double
    /// The new model's value.
    public let newValue: Double

    /// The regression as a clause: "accuracy went from 0.9150 to 0.9020".
    public var description: String {
      let (before, after) = (oldValue.fixed(apartFrom: newValue), newValue.fixed(apartFrom: oldValue))
      return "\(metric.name) went from \(before) to \(after)"
    }
  }

  /// The old model's figures.
  public let old: Scorecard
  /// The new model's figures.
  public let new: Scorecard
  let pairs: PairedAnswers

  /// Compares two models on `corpus`, calling `onChange` for each example that was fixed or broken.
  ///
  /// - Throws: An error if the models give different kinds of answer, such as spans and parts of speech.
  public init<Old: Evaluable, New: Evaluable>(
    old: Old, new: New, on corpus: Corpus<Old.Example>, onChange: (Change) throws -> Void = { _ in }
  ) throws where Old.Example == New.Example {
    var batches = corpus.batches.makeIterator()
    try self.init(old: old, new: new, nextBatch: { batches.next() }, onChange: onChange)
  }

  /// Compares two models on the batches that `nextBatch` gives, until it gives `nil`.
  public init<Old: Evaluable, New: Evaluable>(
    old: Old, new: New, nextBatch: () throws -> Corpus<Old.Example>?,
    onChange: (Change) throws -> Void = { _ in }
  ) throws where Old.Example == New.Example {
    guard (old as? TextClassifier)?.scale?.edges == (new as? TextClassifier)?.scale?.edges else {
      throw GlossaError(
        "the models put the numbers in different bins, so their labels cannot be compared",
        remedy: """
          Set the mean_absolute_error that \(setting: "evaluate") gives each side by side, or keep the old bins by \
          training with \(setting: "like").
          """, kind: .model)
    }
    var (oldEvaluation, newEvaluation) = (old.emptyEvaluation, new.emptyEvaluation)
    var pairs = PairedAnswers()
    var sample = GroupSample<Old.Example, (JudgedExample, JudgedExample)>()
    while let batch = try nextBatch() {
      let oldAnswers = try old.judge(batch, into: &oldEvaluation)
      let newAnswers = try new.judge(batch, into: &newEvaluation)
      try pairs.add(old: oldAnswers, new: newAnswers).forEach(onChange)
      sample.add(batch, answers: Array(zip(oldAnswers, newAnswers)))
    }
    let groups = sample.groups
    pairs.countGroups(groups, of: sample.answers)
    oldEvaluation.countGroups(groups, of: sample.answers.map(\.0))
    newEvaluation.countGroups(groups, of: sample.answers.map(\.1))
    self.old = oldEvaluation.scorecard
    self.new = newEvaluation.scorecard
    self.pairs = pairs
    guard self.old.subject == self.new.subject else {
      throw GlossaError(
        "the old model gives \(self.old.subject.output), and the new one \(self.new.subject.output)",
        remedy: "Compare two models of one kind, or measure each with \(setting: "evaluate").", kind: .model)
    }
  }

  /// The new model's headline figure minus the old one's, with a paired 95% interval.
  public var difference: Estimate { pairs.difference }

  /// The chance of so large a difference if the models were equally good.
  ///
  /// Where each example has one answer and stands alone, this is the exact McNemar test. Otherwise it is the
  /// normal approximation of a paired permutation test over groups of examples.
  public var pValue: Double { pairs.pValue }

  /// Whether ``pValue`` is below 0.05.
  public var isSignificant: Bool { pValue < 0.05 }

  /// How many examples only the new model gets wholly right.
  public var fixedCount: Int { pairs.fixedCount }

  /// How many examples only the old model gets wholly right.
  public var brokenCount: Int { pairs.brokenCount }

  /// Returns the metrics by which the new model is worse by more than `tolerance`.
  ///
  /// - Parameters:
  ///   - metrics: The metrics to judge by. If there are none, it is the headline metric.
  ///   - tolerance: The greatest loss that passes, such as 0.01 for one point.
  /// - Returns: The regressions, in the order of `metrics`.
  /// - Throws: An error if a metric does not apply to these models and data.
  public func regressions(in metrics: [Metric] = [], tolerance: Double = 0) throws -> [Regression] {
    try (metrics.isEmpty ? [new.headline.metric] : metrics).compactMap { metric in
      let (before, after) = (try old.estimate(of: metric).value, try new.estimate(of: metric).value)
      return metric.holds(after, within: tolerance, of: before)
        ? nil : Regression(metric: metric, oldValue: before, newValue: after)
    }
  }

  /// The two scores of each label that either model met, the largest loss of F1 first.
  var labelChanges: [(old: LabelScore, new: LabelScore)] {
    guard new.subject != .lemma else { return [] }
    let (before, after) = (old.confusion.scoresByLabel, new.confusion.scoresByLabel)
    return Set(before.keys).union(after.keys).sorted()
      .map { (old: before[$0] ?? LabelScore(label: $0), new: after[$0] ?? LabelScore(label: $0)) }
      .sorted { $0.new.f1 - $0.old.f1 < $1.new.f1 - $1.old.f1 }
  }
}
