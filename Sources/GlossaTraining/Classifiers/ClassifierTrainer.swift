import Glossa
import GlossaCorpora
import GlossaEvaluation

/// Trains a ``TextClassifier``.
///
/// ```swift
/// let reviews = try Corpus<LabeledText>(contentsOf: folder)
/// let classifier = try ClassifierTrainer(language: "en").train(on: reviews)
/// ```
///
/// Whatever is left nil is chosen on held-out examples, which also calibrate the probabilities. The model is
/// then fitted on every example. If any example has several labels, so may the model's predictions.
public struct ClassifierTrainer: Trainer {
  /// The way to learn.
  public var algorithm: ClassifierAlgorithm
  /// How texts become features.
  public var features = FeatureOptions()
  /// If set, features are made of each word's lemma rather than of the word. The model holds a copy.
  public var lemmatizer: Lemmatizer?
  /// How much errors on the training texts count against large weights: the C of an SVM or of maximum entropy.
  public var cost: Double?
  /// From 0 to 1, how far an SVM favours the features that tell labels apart by themselves.
  public var contrast: Double?
  /// What naive Bayes adds to every feature's total.
  public var smoothing: Double?
  /// The shape and the training of a multilayer perceptron.
  public var network = NetworkOptions()
  /// The pretrained encoder that transfer learning reads texts with. The model holds a copy.
  ///
  /// The trainer and its copies keep the vectors that it gives, so training again on the same texts is quick.
  public var encoder: TextEncoder? {
    get { embeddings?.encoder }
    set { embeddings = newValue.map { EmbeddingCache(CachedEncoder($0, cache: nil)) } }
  }
  /// From 0 to 10, how much a text's features count in transfer learning, where the encoder's vector counts 1.
  public var termWeight: Double?
  /// For transfer learning: labels that are learned from their names too, and so need no examples.
  public var labelNames: [LabelName] = []
  /// With ``labelNames``: texts like those that the model will be given, which show what the names stand for.
  public var unlabeledTexts: [String] = []
  /// How much each label's examples count, in training and in the probabilities.
  public var classWeights: ClassWeights?
  /// Whether the labels are numbers in an order, such as 1 to 5 stars. Predictions then have a score.
  public var isOrdered = false
  /// If set, the labels are numbers that are put in this many ordered bins, of about as many examples each.
  public var binCount: Int?
  /// The probability below which the model abstains.
  public var threshold: Double?
  /// The most bytes that the model's file may take. Features are dropped, and an encoder is shrunk, to fit.
  public var maximumSize: Int?
  /// A wider search for settings.
  public var tuning: Tuning?
  /// The language of the texts as a BCP 47 tag, which the model records.
  public var language: String?
  /// Decides how examples are shuffled and held out.
  public var seed: UInt64
  private var parent: String?
  /// The bins of an earlier model, which are kept so that the two can be compared.
  var earlierScale: LabelScale?
  /// The examples to hold out, if an assistant has chosen them.
  var plan: HoldOutPlan?
  private(set) var embeddings: EmbeddingCache?

  /// Creates a trainer.
  public init(algorithm: ClassifierAlgorithm = .auto, language: String? = nil, seed: UInt64 = 0) {
    self.algorithm = algorithm
    self.language = language
    self.seed = seed
  }

  /// Creates a trainer with all the settings that `model` was given or chose. Its models record their parent.
  public init(like model: TextClassifier) throws {
    guard let settings = try? model.file.training.recipe.decoded(as: Settings.self) else {
      throw GlossaError(lackingSettings: model.file)
    }
    self.init(algorithm: settings.algorithm, language: model.file.language, seed: settings.seed)
    features = settings.features
    cost = settings.cost
    contrast = settings.contrast
    smoothing = settings.smoothing
    classWeights = settings.classWeights
    isOrdered = settings.ordered ?? false
    binCount = settings.bins
    earlierScale = model.scale
    threshold = model.threshold
    maximumSize = settings.maximumSize
    network = settings.network ?? network
    termWeight = settings.termWeight
    encoder = try TextEncoder.inherited(from: model.file)
    lemmatizer = model.scorer.features?.rules.lemmatizer
    parent = model.file.fingerprint
  }

  /// Makes the encoder's vectors outlast the process.
  package mutating func keepVectors(in cache: VectorCache) {
    embeddings = encoder.map { EmbeddingCache(CachedEncoder($0, cache: cache)) }
  }

  /// Trains a classifier, and tells what was chosen and how well it did on held-out examples.
  public func outcome(
    on corpus: Corpus<LabeledText>, validation: Corpus<LabeledText>? = nil,
    monitor: ProgressMonitor = ProgressMonitor()
  ) throws -> TrainingOutcome<TextClassifier> {
    try outcome(on: corpus, validation: validation, learner: learner, monitor: monitor)
  }

  func outcome(
    on corpus: Corpus<LabeledText>, validation: Corpus<LabeledText>?, learner: any ClassifierLearner,
    monitor: ProgressMonitor
  ) throws -> TrainingOutcome<TextClassifier> {
    try check()
    let data = SeparatedData(training: corpus, validation: validation, plan: plan)
    var task = try ClassificationTask(
      data.training, validation: data.validation, classWeights: classWeights, scale: scale(of: data.training),
      namedLabels: labelNames.map(\.label), seed: seed, heldOutCount: tuning == nil ? 2_000 : 10_000,
      plan: plan)
    task.lemmatizer = lemmatizer
    task.threshold = threshold
    let survey = Chore { [texts = task.texts, count = task.trainingCount, unlabeledTexts] in
      let summary = ReferenceSummary.Draft(of: count + unlabeledTexts.count, rules: nil) {
        $0 < count ? texts[$0] : unlabeledTexts[$0 - count]
      }
      return (fingerprint: corpus.fingerprint, summary: summary)
    }
    task.startChores = survey.start
    let learned = try learner.learn(task, monitor: monitor)
    let model = try classifier(
      learned, of: task, fingerprint: survey.value.fingerprint, summary: survey.value.summary,
      textColumns: corpus.textColumns)

    let several: Message = "Some texts have several labels, so the model can give several."
    var warnings = learned.warnings
    if let binCount, task.labels.count < binCount {
      warnings.append("There are only \(task.labels.count) different numbers, so each has a bin of its own.")
    }
    if tuning != nil, task.plan.isEmpty {
      warnings.append("There are too few examples to hold any out, so nothing was tuned.")
    }
    return TrainingOutcome(
      model: model, validation: learned.estimate, notes: (task.isMultiLabel ? [several] : []) + learned.notes,
      warnings: warnings, dataWarnings: data.warnings + task.plan.warnings)
  }

  /// The numbers that the labels of `corpus` stand for, if they are to be ordered.
  func scale(of corpus: Corpus<LabeledText>) throws -> LabelScale? {
    try check()
    if let earlierScale, earlierScale.labels.count == binCount,
      Set(earlierScale.relabeling(corpus).labelCounts.keys) == Set(earlierScale.labels)
    {
      return earlierScale
    }
    return isOrdered || binCount != nil ? try LabelScale(of: corpus, binCount: binCount) : nil
  }

  func classifier(
    _ learned: LearnedScorer, of task: ClassificationTask, fingerprint: String,
    summary: ReferenceSummary.Draft?, textColumns: [String]
  ) throws
    -> TextClassifier
  {
    var record = TrainingRecord(
      algorithm: learned.settings.algorithm.rawValue, options: try JSONValue(encoding: Settings(self)),
      recipe: try JSONValue(encoding: Settings(learned.settings)), summary: learned.summary,
      exampleCount: task.trainingCount, labelCounts: task.labelCounts, dataFingerprint: fingerprint)
    record.parent = parent
    if let (options, choice) = learned.fineTuning { try options.mark(&record, chosen: choice) }
    let choices = learned.isEstimateCorrected ? nil : learned.trialCount
    let caveat = choices.map { ", which also chose among \($0.counted("recipe"))" } ?? ""
    record.validation = learned.estimate?.summary(source: learned.validation.task.plan.source + caveat)
    let decision = learned.validation.decision
    let root = TextClassifier.component(
      scorer: try decision.offsets.map(learned.scorer.addingToScores) ?? learned.scorer,
      calibration: decision.calibration, threshold: nil, scale: task.scale)
    var file = ModelFile(root: root, labels: task.labels, language: language, training: record)
    file.textColumns = textColumns
    summary?.keep(
      answers: learned.estimate.map { AnswerProfile($0.scorecard) }, in: &file, within: maximumSize)
    var model = try TextClassifier(file: file)
    model.threshold = threshold
    return model
  }

  var learner: any ClassifierLearner {
    switch algorithm {
    case _ where !labelNames.isEmpty: NameLearner(options: self)
    case .multilayerPerceptron: VocabularyShrinkingLearner(options: self, learner: NetworkLearner.init)
    case .transfer: BudgetedTransferLearner(options: self)
    case .markov: VocabularyShrinkingLearner(options: self, learner: MarkovLearner.init)
    default: LinearLearner(options: self)
    }
  }

  func check() throws {
    try features.check()
    try checkNeuralOptions()
    try checkNameOptions()
    let ranges: [(String, Double?, ClosedRange<Double>)] = [
      ("cost", cost, 1e-6...1e6), ("contrast", contrast, 0...1), ("smoothing", smoothing, 1e-6...1e6),
      ("threshold", threshold, 0...1), ("term weight", termWeight, 0...10),
    ]
    if let binCount, !(2...LabelScale.mostLabels).contains(binCount) {
      throw GlossaError("the number of bins must be from 2 to \(LabelScale.mostLabels)", kind: .option)
    }
    for case (let name, let value?, let range) in ranges where !range.contains(value) {
      throw GlossaError("the \(name) must be from \(range.lowerBound) to \(range.upperBound)", kind: .option)
    }
  }
}
