import GlossaCorpora

/// An evaluation whose intervals can be widened.
protocol UncertainEvaluation: Evaluation {
  var uncertainty: Uncertainty { get set }
}

extension Evaluation {
  /// Makes the intervals count groups rather than examples.
  ///
  /// - Parameters:
  ///   - answers: Examples that this evaluation has judged.
  ///   - groups: The group of each.
  package mutating func countGroups(_ groups: [Int], of answers: [JudgedExample]) {
    changeUncertainty { $0.clustering += Clustering(numbers: groups) { MicroAverage(answers[$0].cells).f1 } }
  }

  /// Makes the intervals hold for a model that learns from more examples than those that were measured did.
  package mutating func allow(forLearnedShare share: Double) { changeUncertainty { $0.learnedShare = share } }

  /// The evaluations of one or more parts, as one.
  package init(merging parts: [Self]) { self = parts.dropFirst().reduce(into: parts[0]) { $0.add($1) } }

  private mutating func changeUncertainty(_ change: (inout Uncertainty) -> Void) {
    guard var evaluation = self as? any UncertainEvaluation else { return }
    change(&evaluation.uncertainty)
    self = evaluation as? Self ?? self
  }
}

/// The first examples of a stream, with what was found for each, kept to find the groups among them.
///
/// Memory stays bounded. The examples past the bound are taken to go together as far as these do.
package struct GroupSample<Example: CorpusExample, Answer> {
  private static var mostExamples: Int { 100_000 }
  private static var mostBytes: Int { 16_000_000 }

  private var examples: [Example] = []
  private var byteCount = 0
  private(set) var answers: [Answer] = []

  package init() {}

  package mutating func add(_ batch: Corpus<Example>, answers: [Answer]) {
    guard examples.count < Self.mostExamples, byteCount < Self.mostBytes else { return }
    examples += batch.examples
    self.answers += answers
    byteCount += batch.examples.reduce(0) { $0 + $1.plainText.utf8.count }
  }

  /// The group of each example.
  var groups: [Int] { ExampleGroups(examples).numbers }
}

extension Evaluation {
  /// Makes the intervals count the groups of a sample of the examples that were judged.
  package mutating func countGroups(in sample: GroupSample<some CorpusExample, JudgedExample>) {
    countGroups(sample.groups, of: sample.answers)
  }
}
