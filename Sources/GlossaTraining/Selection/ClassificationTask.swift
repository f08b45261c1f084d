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
  /// The numbers that the labels stand for, if they are ordered.
  let scale: LabelScale?
  let labelWeights: [Float]
  let seed: UInt64
  var plan: HoldOutPlan
  /// What reads the texts' words as lemmas, if anything does.
  var lemmatizer: Lemmatizer?
  /// The probability below which the model will abstain.
  var threshold: Double?
  /// Starts the trainer's other work in the background. A learner calls it before a stage that leaves a core idle.
  var startChores: () -> Void = {}

  var trainingRows: [Int] { plan.trainingRows }
  var splits: [Splitter.Split] { plan.splits }
  var heldOutRows: [Int] { plan.heldOutRows }

  /// `namedLabels` are labels that need no examples. About `heldOutCount` examples are scored, or all if they are fewer,
  /// unless a `plan` was made for them already.
  init(
    _ given: Corpus<LabeledText>, validation: Corpus<LabeledText>?, classWeights: ClassWeights?,
    scale: LabelScale? = nil, namedLabels: [String] = [], seed: UInt64, heldOutCount: Int,
    plan: HoldOutPlan? = nil
  ) throws {
    let training = scale?.relabeling(given) ?? given
    let counts = training.labelCounts
    let labels = scale?.labels ?? Set(namedLabels).union(counts.keys).sorted()
    try Self.check(training, labels: labels, areNamed: !namedLabels.isEmpty)
    let numbers = Dictionary(uniqueKeysWithValues: zip(labels, labels.indices))
    let alone = labels.indices.map { [$0] }
    corpus = validation.map { given + $0 } ?? given
    let labeled = scale?.relabeling(corpus) ?? corpus
    // By position, since copying a whole example touches every string that it holds.
    let examples = labeled.examples
    texts = examples.indices.map { examples[$0].text }
    trainingCount = training.count
    self.labels = labels
    self.scale = scale
    labelCounts = labels.map { counts[$0] ?? 0 }
    targets = examples.indices.map { row in
      let names = examples[row].labels
      guard names.count == 1 else { return Set(names.compactMap { numbers[$0] }).sorted() }
      return numbers[names[0]].map { alone[$0] } ?? []
    }
    isMultiLabel = targets[..<trainingCount].contains { $0.count > 1 }
    labelWeights = try (classWeights ?? ClassWeights([:])).values(for: labels, counts: labelCounts)
    self.seed = seed

    // A threshold for each label takes more examples to choose than one temperature does.
    let wanted = min(training.count, isMultiLabel ? 4 * min(heldOutCount, .max / 4) : heldOutCount)
    let design: HoldOutPlan.Design =
      training.count < max(10, isMultiLabel ? 0 : 2 * labels.count)
      ? .nothing : .folds(max(5, training.count / max(10_000, wanted / 2)), heldOutCount: wanted)
    self.plan = plan ?? HoldOutPlan(labeled, trainingCount: training.count, design: design, seed: seed)
  }

  /// A task whose labels are another model's, whether or not each has examples.
  ///
  /// - Parameter targets: The labels that calibration is fitted to, which need not be those of `corpus`.
  init(_ corpus: Corpus<LabeledText>, like model: TextClassifier, targets: [[Int]], seed: UInt64) {
    let counts = corpus.labelCounts
    self.corpus = corpus
    texts = corpus.map(\.text)
    trainingCount = corpus.count
    labels = model.labels
    labelCounts = model.labels.map { counts[$0] ?? 0 }
    self.targets = targets
    isMultiLabel = model.isMultiLabel
    scale = model.scale
    threshold = model.threshold
    labelWeights = model.labels.map { _ in 1 }
    self.seed = seed
    let design = HoldOutPlan.Design.folds(max(5, corpus.count / 5000), heldOutCount: 2000)
    plan = HoldOutPlan(corpus, trainingCount: corpus.count, design: design, seed: seed)
  }

  /// A task that holds only its held-out examples, since the training examples are not in memory.
  init(
    heldOut: Corpus<LabeledText>, plan: HoldOutPlan, census: LabelCensus, classWeights: ClassWeights?,
    seed: UInt64
  )
    throws
  {
    corpus = heldOut
    texts = heldOut.map(\.text)
    trainingCount = census.exampleCount
    labels = census.labels
    labelCounts = labels.map { census.counts[$0] ?? 0 }
    targets = census.targets(of: heldOut.examples)
    isMultiLabel = census.isMultiLabel
    scale = nil
    labelWeights = try (classWeights ?? ClassWeights([:])).values(for: labels, counts: labelCounts)
    self.seed = seed
    self.plan = plan
  }

  static func check(_ corpus: Corpus<LabeledText>, labels: [String], areNamed: Bool) throws {
    func refuse(_ problem: String, _ remedy: Message) -> GlossaError {
      GlossaError(problem, remedy: remedy, file: corpus.name)
    }
    if areNamed, labels.count < 2 { throw refuse("a classifier needs two labels or more", "Name another.") }
    if corpus.isEmpty, !areNamed {
      throw refuse("there are no examples to train on", "Give texts with labels.")
    }
    if let index = corpus.indices.first(where: { corpus.examples[$0].labels.isEmpty }) {
      let place = corpus.locations[index]
      throw GlossaError(
        "an example has no label", remedy: "Label it, or leave it out.", file: place.file, line: place.line)
    }
    if !areNamed { try corpus.checkTrainable() }
    if labels.count > WeightMatrix.maximumColumnCount {
      throw refuse(
        "there are \(labels.count.grouped) labels, and a model can have \(WeightMatrix.maximumColumnCount.grouped)",
        "Check \(setting: "labelColumn"), or merge labels with \(setting: "labelMap").")
    }
  }
}
