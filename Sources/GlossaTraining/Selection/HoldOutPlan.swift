import Glossa
import GlossaCorpora
import GlossaEvaluation

/// Which examples to hold out, in order to choose a model's settings and to measure them.
///
/// Every kind of model is judged by such a plan. Its rows number the training examples, and then any that
/// were given for validation.
struct HoldOutPlan {
  /// How to hold out training examples, where none are given for validation.
  enum Design {
    /// The examples are too few to spare any.
    case nothing
    /// Cuts the examples into folds, and holds out as many of those as make about `heldOutCount` examples.
    case folds(Int, heldOutCount: Int = .max)
    /// Holds out one share of the examples.
    case share(Double)
  }

  private static let partCount = 5

  /// The rows that the final model learns from.
  let trainingRows: [Int]
  /// What to train on and what to score. There are none if the examples are too few.
  private(set) var splits: [Splitter.Split] = []
  /// What the held-out examples are, in words.
  private(set) var source = ""
  private(set) var warnings: [DataWarning] = []
  /// The rows that held-out scores are for, in their order.
  private(set) var heldOutRows: [Int] = []
  /// Positions in `heldOutRows`, dealt group by group into a few parts.
  ///
  /// Whatever is chosen on held-out examples is measured on each part as the other parts would have chosen it.
  private(set) var parts: [[Int]] = []
  /// The group of each of `heldOutRows`.
  private(set) var groups: [Int] = []

  /// The share of the training examples that trials learn from, where `splits` do not list them.
  private var learnedShare: Double?

  /// Whether estimates keep each held-out answer, for a model that joins two.
  var keepsAnswers = false

  var isEmpty: Bool { splits.isEmpty }

  /// - Parameter corpus: The training examples, then any validation examples.
  init(_ corpus: Corpus<some CorpusExample>, trainingCount: Int, design: Design, seed: UInt64) {
    trainingRows = Array(0..<trainingCount)
    if trainingCount < corpus.count {
      heldOutRows = Array(trainingCount..<corpus.count)
      splits = [Splitter.Split(training: trainingRows, heldOut: heldOutRows)]
      source = "the validation data"
      groups = ExampleGroups(Array(corpus.examples[trainingCount...])).numbers
    } else {
      divide(corpus, by: design, seed: seed)
    }
    dealParts()
  }

  /// A plan whose rows are the held-out examples alone, since the others are not in memory.
  ///
  /// - Parameter groups: The group of each held-out example.
  init(groups: [Int], source: String, learnedShare: Double) {
    trainingRows = []
    heldOutRows = Array(groups.indices)
    splits = groups.isEmpty ? [] : [Splitter.Split(training: [], heldOut: heldOutRows)]
    self.groups = groups
    self.source = source
    self.learnedShare = learnedShare
    dealParts()
  }

  private mutating func dealParts() {
    var numbers: [Int: Int] = [:]
    for (position, group) in groups.enumerated() {
      let part = numbers[group] ?? numbers.count % Self.partCount
      numbers[group] = part
      if part == parts.count { parts.append([]) }
      parts[part].append(position)
    }
  }

  private mutating func divide(_ corpus: Corpus<some CorpusExample>, by design: Design, seed: UInt64) {
    if case .nothing = design { return }
    let splitter = Splitter(corpus.examples, seed: seed)
    if case .share(let fraction) = design {
      splits = [splitter.split(heldOutFraction: fraction)]
      source = "held-out training data"
    } else if case .folds(let count, let heldOutCount) = design {
      let folds = splitter.folds(count)
      let wanted = Double(min(corpus.count, heldOutCount)) * Double(folds.count) / Double(corpus.count)
      // A fold that one large group has swollen says little of the rest.
      let isEven = { (fold: Splitter.Split) in 2 * fold.heldOut.count * folds.count <= 3 * corpus.count }
      splits = Array(
        (folds.filter(isEven) + folds.filter { !isEven($0) }).prefix(max(1, Int(wanted.rounded()))))
      let used = splits.count == folds.count ? "" : "\(splits.count) of "
      source = "\(used)\(folds.count) folds of the training data"
    }
    splits.removeAll(where: \.heldOut.isEmpty)
    heldOutRows = splits.flatMap(\.heldOut)
    groups = heldOutRows.map { splitter.kinship.numbers[$0] }
    warnings = [splitter.warning].compactMap { $0 }
    if splits.isEmpty, splitter.kinship.count == 1 {
      warnings = [
        DataWarning(kind: "one_group", wording: "all the examples are of one group, so none can be held out")
      ]
    }
  }

  /// Drops every split but the first, for a model that is too slow to train on each.
  mutating func keepFirstSplit() {
    guard splits.count > 1 else { return }
    splits = [splits[0]]
    heldOutRows = splits[0].heldOut
    let count = heldOutRows.count
    groups = Array(groups.prefix(count))
    parts = parts.map { $0.filter { $0 < count } }.filter { !$0.isEmpty }
    source = "held-out training data"
  }

  /// The positions in `heldOutRows` that are not in one part, or all of them if there is no other part.
  func positions(besides part: Int) -> [Int] {
    parts.indices.filter { $0 != part || parts.count == 1 }.flatMap { parts[$0] }
  }

  /// Makes the intervals of one part's evaluation count groups, and hold for the final model.
  ///
  /// - Parameter answers: What was judged, in the order of the part's positions.
  func widenIntervals(of evaluation: inout some Evaluation, part: Int, answers: [JudgedExample]) {
    evaluation.countGroups(parts[part].map { groups[$0] }, of: answers)
    if keepsAnswers { evaluation.keep(answers, at: parts[part]) }
    let learned = splits.reduce(0) { $0 + $1.training.count }
    evaluation.allow(
      forLearnedShare: learnedShare ?? Double(learned) / Double(splits.count * trainingRows.count))
  }
}
