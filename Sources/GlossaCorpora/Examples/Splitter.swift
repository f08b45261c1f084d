import Glossa

/// Divides examples for test splits, validation and folds.
///
/// Every division is seeded and stratified: each label is spread over the sides in proportion. An example
/// with several labels or tags counts under its rarest. Equal texts and near-copies, the fillings of one
/// template, and the examples of one ``CorpusExample/group`` stay on one side.
public struct Splitter: Sendable {
  /// The positions of the examples on each side, in ascending order.
  public struct Split: Hashable, Sendable {
    /// The examples to train on.
    public let training: [Int]
    /// The examples to measure on.
    public let heldOut: [Int]

    package init(training: [Int], heldOut: [Int]) {
      self.training = training
      self.heldOut = heldOut
    }
  }

  /// The examples that belong together.
  package let kinship: ExampleGroups
  /// Says so if near-copies had to be parted, since the examples could not be divided otherwise.
  package let warning: DataWarning?

  /// The group of each example. Examples of one group are never parted.
  private let groups: [Int]
  private let groupSizes: [Int]
  /// The groups of each label, shuffled. The labels are shuffled too, so that rounding favours none.
  private let strata: [[Int]]

  /// Groups and shuffles `examples` once, for any number of divisions.
  ///
  /// - Complexity: O(*n*) in the total length of the texts.
  public init<Example: CorpusExample>(_ examples: some RandomAccessCollection<Example>, seed: UInt64 = 0) {
    let examples = Array(examples)
    kinship = ExampleGroups(examples)
    let loose = kinship.loosened(for: examples)
    let groups = (loose ?? kinship).numbers
    let sizes = (loose ?? kinship).sizes
    warning = loose == nil ? nil : Self.warning(aboutParting: kinship)

    let answers = AnswerNumbers(examples)
    // Measurements, such as prices, are not classes: few would have the examples to stand on both sides.
    let areMeasurements =
      answers.names.count > 20 && 2 * answers.counts.count(where: { $0 == 1 }) > answers.names.count
      && answers.names.allSatisfy { LabelScale.number(in: $0) != nil && !$0.contains(where: \.isLetter) }
    // The last stratum takes the groups that have no label at all.
    var rarest = [Int](repeating: answers.names.count, count: sizes.count)
    let frequencies = answers.counts + [.max]
    for (example, group) in groups.enumerated() where !areMeasurements {
      for id in answers.numbers[answers.starts[example]..<answers.starts[example + 1]]
      where (frequencies[id], id) < (frequencies[rarest[group]], rarest[group]) {
        rarest[group] = id
      }
    }

    var strata = [[Int]](repeating: [], count: frequencies.count)
    for (group, id) in rarest.enumerated() { strata[id].append(group) }
    var generator = SeededGenerator(seed: seed)
    for index in strata.indices { generator.shuffle(&strata[index]) }
    generator.shuffle(&strata)
    self.groups = groups
    groupSizes = sizes
    self.strata = strata
  }

  private static func warning(aboutParting groups: ExampleGroups) -> DataWarning {
    let cause =
      groups.count < 10
      ? "the \(groups.numbers.count.grouped) examples are near-copies of only \(groups.count.counted("text"))"
      : "\((groups.sizes.max() ?? 0).grouped) of the \(groups.numbers.count.grouped) examples are near-copies of one text"
    return DataWarning(
      kind: "near_copies_parted",
      wording:
        "\(cause), so they stand on both sides of the split, and a score holds only for more of the same")
  }

  /// Holds out about `heldOutFraction` of each label's examples, but never all of them.
  public func split(heldOutFraction: Double) -> Split {
    let fraction = heldOutFraction.isNaN ? 0 : min(max(heldOutFraction, 0), 1)
    var isHeldOut = [Bool](repeating: false, count: groupSizes.count)
    // What rounding takes from one label it gives to the next, so that the total is right.
    var owed = 0.0
    for stratum in strata {
      owed = min(owed, 1) + fraction * Double(stratum.reduce(0) { $0 + groupSizes[$1] })
      for group in stratum.dropLast() where Double(groupSizes[group]) <= 2 * owed {
        isHeldOut[group] = true
        owed -= Double(groupSizes[group])
      }
      owed = max(owed, -1)
    }
    return split { isHeldOut[$0] }
  }

  /// Divides the examples into `count` folds, and holds out each in turn.
  ///
  /// There are fewer folds if there are fewer groups than `count`, and none if there is only one.
  public func folds(_ count: Int) -> [Split] {
    let count = min(count, groupSizes.count)
    guard count > 1 else { return [] }
    var folds = [Int](repeating: 0, count: groupSizes.count)
    var totals = [Int](repeating: 0, count: count)
    for stratum in strata {
      var shares = [Int](repeating: 0, count: count)
      // Large groups go first, so that single examples can even out what they leave uneven.
      for group in stratum.filter({ groupSizes[$0] > 1 }) + stratum.filter({ groupSizes[$0] == 1 }) {
        let fold = (0..<count).min { (shares[$0], totals[$0]) < (shares[$1], totals[$1]) } ?? 0
        folds[group] = fold
        shares[fold] += groupSizes[group]
        totals[fold] += groupSizes[group]
      }
    }
    return (0..<count).map { fold in split { folds[$0] == fold } }
  }

  private func split(holdingOut isHeldOut: (Int) -> Bool) -> Split {
    Split(
      training: groups.indices.filter { !isHeldOut(groups[$0]) },
      heldOut: groups.indices.filter { isHeldOut(groups[$0]) })
  }
}
