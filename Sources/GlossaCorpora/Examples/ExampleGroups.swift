import Glossa

/// Examples in groups that must not be parted, since a model that has seen one of a group knows the rest.
///
/// A group is made of equal texts and near-copies, the fillings of one template, and the examples that have
/// one ``CorpusExample/group``.
package struct ExampleGroups: Sendable {
  /// The number of each example's group. Groups are numbered from 0, in order of appearance.
  package let numbers: [Int]
  /// How many examples each group has.
  package let sizes: [Int]

  package var count: Int { sizes.count }

  /// Fewer examples than this make few groups whatever they are like.
  static let tinyCount = 20

  /// - Complexity: O(*n*) in the total length of the texts.
  @_specialize(where Example == LabeledText)
  @_specialize(where Example == TaggedSentence)
  package init<Example: CorpusExample>(_ examples: [Example]) {
    self.init(examples, sets: Self.nearCopies(in: examples))
  }

  private init(_ examples: [some CorpusExample], sets: DisjointSets) {
    var sets = sets
    let keys = examples.mapInParallel {
      (template: $0.template.map(TextIdentity.hash), group: $0.group.map(TextIdentity.hash))
    }
    sets.join { keys[$0].template }
    sets.join { keys[$0].group }
    numbers = sets.numbers()
    var sizes = [Int](repeating: 0, count: numbers.max().map { $0 + 1 } ?? 0)
    for number in numbers { sizes[number] += 1 }
    self.sizes = sizes
  }

  /// For each text, the number of its set of equal texts and near-copies, where there are no labels to go by.
  ///
  /// - Parameters:
  ///   - texts: The texts.
  ///   - meanTheSame: Whether two short texts that share most of their words also say the same thing.
  package static func numbers(ofNearCopiesIn texts: [String], meanTheSame: @escaping (Int, Int) -> Bool)
    -> [Int]
  {
    var sets = NearCopies.sets(count: texts.count, text: { texts[$0] }, haveSameAnswers: meanTheSame)
    return sets.numbers()
  }

  static func nearCopies(in examples: [some CorpusExample]) -> DisjointSets {
    NearCopies.sets(
      count: examples.count, text: { examples[$0].plainText },
      haveSameAnswers: {
        !examples[$0].answers.isEmpty && Set(examples[$0].answers) == Set(examples[$1].answers)
      })
  }

  /// Smaller groups, if near-copies make these too few or too uneven to divide: fewer than ten, or one with
  /// most of the examples. Within those, only equal texts then stay together.
  func loosened(for examples: [some CorpusExample]) -> ExampleGroups? {
    let isTiny = examples.count < Self.tinyCount
    let areFew = count < (isTiny ? 3 : 10)
    guard areFew || !isTiny && sizes.contains(where: { 2 * $0 > examples.count }) else { return nil }
    var sets = DisjointSets(count: examples.count)
    sets.join { position in
      let isLoose = areFew || 2 * sizes[numbers[position]] > examples.count
      return isLoose ? TextIdentity.hash(of: examples[position].plainText) : UInt64(numbers[position])
    }
    let loose = ExampleGroups(examples, sets: sets)
    return loose.count > count ? loose : nil
  }
}
