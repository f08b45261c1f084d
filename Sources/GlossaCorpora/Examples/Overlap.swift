import Glossa

/// What training data shares with data that is to measure a model: texts, near-copies of them, or groups.
package struct Overlap: Sendable {
  /// The positions of the training examples that are shared.
  package let trainingRows: [Int]
  /// The positions of the held-out examples that are shared.
  package let heldOutRows: [Int]
  /// The first shared examples, each with the training example that it is like.
  private let occurrences: [DataWarning.Occurrence]
  private let heldOutCount: Int
  private let hasGroups: Bool

  package var isEmpty: Bool { heldOutRows.isEmpty }

  package init<Example>(training: Corpus<Example>, heldOut: Corpus<Example>) {
    let examples = training.examples + heldOut.examples
    let strict = ExampleGroups(examples)
    let loose = examples.count < ExampleGroups.tinyCount ? nil : strict.loosened(for: examples)
    let groups = (loose ?? strict).numbers
    let firsts = Dictionary(zip(groups, training.indices)) { first, _ in first }
    let heldOutGroups = Set(groups[training.count...])
    trainingRows = training.indices.filter { heldOutGroups.contains(groups[$0]) }
    heldOutRows = heldOut.indices.filter { firsts[groups[training.count + $0]] != nil }
    heldOutCount = heldOut.count
    hasGroups = examples.contains { $0.group != nil }
    occurrences = heldOutRows.prefix(1000).map { row in
      let first = firsts[groups[training.count + row]] ?? 0
      let group =
        heldOut[row].group.flatMap { $0 == training[first].group ? " of \($0.quoted())" : nil } ?? ""
      let source = "\(group), as at \(training.locations[first])"
      return DataWarning.Occurrence(
        location: heldOut.locations[row],
        detailWording: "\(heldOut[row].plainText.quoted(limit: 40))\(source)")
    }
  }

  package init(training: Dataset, heldOut: Dataset) {
    switch training.kind {
    case .labeledText: self.init(training: training.corpus(of: LabeledText.self), heldOut: heldOut.corpus())
    case .taggedSentence:
      self.init(training: training.corpus(of: TaggedSentence.self), heldOut: heldOut.corpus())
    }
  }

  /// What the same held-out data shares with any of several parts of the training data. It has no `trainingRows`.
  package init(merging parts: [Overlap]) {
    trainingRows = []
    heldOutRows = Set(parts.flatMap(\.heldOutRows)).sorted()
    heldOutCount = parts.first?.heldOutCount ?? 0
    hasGroups = parts.contains(where: \.hasGroups)
    let firsts = Dictionary(parts.flatMap { zip($0.heldOutRows, $0.occurrences) }) { first, _ in first }
    occurrences = heldOutRows.prefix(1000).compactMap { firsts[$0] }
  }

  /// The warning `overlap`.
  ///
  /// - Parameters:
  ///   - part: What the held-out data is for, such as "test".
  ///   - consequence: What follows from it, as the end of a sentence.
  package func warning(part: String, consequence: Message) -> DataWarning {
    let likeness = hasGroups ? "by text, near-copy or group" : "as is or as a near-copy"
    let shared = "\(heldOutRows.count.grouped) of \(heldOutCount.counted(part + " example"))"
    return DataWarning(
      kind: "overlap", wording: "\(shared) also in the training data, \(likeness)\(consequence)",
      count: heldOutRows.count, occurrences: occurrences)
  }
}
