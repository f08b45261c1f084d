import Glossa
import GlossaCorpora

/// A classifier's examples with their labels numbered, and the plan for holding some out.
struct ClassificationTask {
  /// The training examples, then any validation examples.
  let corpus: Corpus<LabeledText>
  let texts: [String]
  let trainingCount: Int
  /// The training labels, in order.
  let labels: [String]
  let labelCounts: [Int]
  /// Each example's labels. A validation example lacks those that no training example has.
  let targets: [[Int]]
  let isMultiLabel: Bool
  let labelWeights: [Float]
  let seed: UInt64
  /// What to train on and what to score, for choosing settings. There are none if the examples are too few.
  let splits: [Splitter.Split]
  /// What the held-out examples are, in words.
  let heldOutSource: String
  /// What reads the texts' words as lemmas, if anything does.
  var lemmatizer: Lemmatizer?

  var trainingRows: [Int] { Array(0..<trainingCount) }
  /// The rows that held-out scores are for, in their order.
  var heldOutRows: [Int] { splits.flatMap(\.heldOut) }

  /// - Parameter heldOutCount: about how many examples to score; all of them if they are fewer.
  init(
    _ training: Corpus<LabeledText>, validation: Corpus<LabeledText>?, classWeights: ClassWeights?,
    seed: UInt64,
    heldOutCount: Int
  ) throws {
    let counts = training.labelCounts
    let labels = counts.keys.sorted()
    try Self.check(training, labels: labels)
    let numbers = Dictionary(uniqueKeysWithValues: zip(labels, labels.indices))
    let alone = labels.indices.map { [$0] }
    corpus = validation.map { training + $0 } ?? training
    texts = corpus.map(\.text)
    trainingCount = training.count
    self.labels = labels
    labelCounts = labels.map { counts[$0] ?? 0 }
    targets = corpus.map { example in
      guard example.labels.count == 1 else { return Set(example.labels.compactMap { numbers[$0] }).sorted() }
      return numbers[example.label].map { alone[$0] } ?? []
    }
    isMultiLabel = targets[..<trainingCount].contains { $0.count > 1 }
    labelWeights = try (classWeights ?? ClassWeights([:])).values(for: labels, counts: labelCounts)
    self.seed = seed

    if let validation, !validation.isEmpty {
      splits = [
        Splitter.Split(training: Array(training.indices), heldOut: Array(training.count..<corpus.count))
      ]
      heldOutSource = "the validation data"
    } else if training.count < max(10, 2 * (isMultiLabel ? 0 : labels.count)) {
      (splits, heldOutSource) = ([], "")
    } else {
      // A threshold for each label takes more examples to choose than one temperature does.
      let wanted = Double(min(training.count, isMultiLabel ? 4 * min(heldOutCount, .max / 4) : heldOutCount))
      let folds = Splitter(training.examples, seed: seed).folds(
        max(5, training.count / max(10_000, Int(wanted) / 2)))
      let foldCount = max(1, Int((wanted * Double(folds.count) / Double(training.count)).rounded()))
      splits = Array(folds.prefix(foldCount))
      heldOutSource =
        splits.count == folds.count
        ? "\(folds.count) folds of the training data"
        : "\(splits.count) of \(folds.count) folds of the training data"
    }
  }

  func problem(_ matrix: SparseMatrix) -> LinearProblem {
    LinearProblem(matrix: matrix, targets: targets, labelWeights: labelWeights, isMultiLabel: isMultiLabel)
  }

  private static func check(_ corpus: Corpus<LabeledText>, labels: [String]) throws {
    func refuse(_ problem: String, _ remedy: String) -> GlossaError {
      GlossaError(problem, remedy: remedy, file: corpus.name)
    }
    if corpus.isEmpty { throw refuse("there are no examples to train on", "Give texts with labels.") }
    if let index = corpus.firstIndex(where: \.labels.isEmpty) {
      let place = corpus.locations[index]
      throw GlossaError(
        "an example has no label", remedy: "Label it, or leave it out.", file: place.file, line: place.line)
    }
    try corpus.checkTrainable()
    if labels.count > WeightMatrix.maximumColumnCount {
      throw refuse(
        "there are \(labels.count.grouped) labels, and a model can have \(WeightMatrix.maximumColumnCount.grouped)",
        "Check --label-column, or merge labels with --map-label.")
    }
  }
}
