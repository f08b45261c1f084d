import Glossa
import GlossaCorpora

/// How often each label occurs in examples that are seen a part at a time.
struct LabelCensus: Codable {
  private(set) var counts: [String: Int] = [:]
  private(set) var exampleCount = 0
  private(set) var isMultiLabel = false

  var labels: [String] { counts.keys.sorted() }

  /// How many columns of weights a linear model of these labels has.
  var columnCount: Int { counts.count == 2 && !isMultiLabel ? 1 : counts.count }

  /// How many examples to hold out: enough to calibrate by, and no more than a fifth.
  var heldOutCount: Int {
    guard exampleCount >= max(10, isMultiLabel ? 0 : 2 * counts.count) else { return 0 }
    return min(exampleCount / 5, max(isMultiLabel ? 8000 : 2000, min(exampleCount / 10, 8000)))
  }

  mutating func add(_ examples: [LabeledText]) {
    for example in examples {
      for label in example.labels { counts[label, default: 0] += 1 }
      isMultiLabel = isMultiLabel || example.labels.count > 1
    }
    exampleCount += examples.count
  }

  mutating func add(_ other: LabelCensus) {
    counts.merge(other.counts, uniquingKeysWith: +)
    exampleCount += other.exampleCount
    isMultiLabel = isMultiLabel || other.isMultiLabel
  }

  /// The numbers of each example's labels, without those that were never counted.
  func targets(of examples: [LabeledText]) -> [[Int]] {
    let numbers = Dictionary(uniqueKeysWithValues: zip(labels, 0...))
    return examples.map { $0.labels.compactMap { numbers[$0] }.sorted() }
  }

  /// Throws what training in memory would, if no classifier could learn these labels.
  func checkTrainable(name: String, labelColumn: String?) throws {
    let isSuspect = counts.count < 2 || counts.count > WeightMatrix.maximumColumnCount
    guard isSuspect || !isMultiLabel && 10 * counts.count > 9 * exampleCount else { return }
    let examples = labels.flatMap {
      repeatElement(LabeledText(text: "", label: $0), count: isSuspect ? 1 : counts[$0] ?? 0)
    }
    let places = examples.map { _ in RowLocation(file: name) }
    try ClassificationTask.check(
      Corpus(examples, locations: places, name: name, labelColumn: labelColumn), labels: labels,
      areNamed: false)
  }
}
