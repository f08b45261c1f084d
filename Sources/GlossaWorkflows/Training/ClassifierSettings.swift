/// How to train a classifier. Whatever is `nil` stays as the parent model has it, or else is chosen on held-out
/// examples. `ClassifierTrainer` and `NetworkOptions` explain each.
public struct ClassifierSettings: Sendable {
  /// The way to learn. By default, the one that the other settings speak of, if any.
  public var algorithm: ClassifierAlgorithm?
  /// How much each label counts.
  public var classWeights: ClassWeights?
  /// Whether the labels are numbers in an order, such as 1 to 5 stars.
  public var isOrdered = false
  /// Into how many ordered bins to put labels that are numbers.
  public var binCount: Int?
  /// The probability below which the model abstains.
  public var threshold: Double?
  /// For `svm` and `maxent`: the higher, the less regularization.
  public var cost: Double?
  /// For `svm`: how far to favour terms that tell labels apart alone.
  public var contrast: Double?
  /// For naive Bayes: what is added to every count.
  public var smoothing: Double?
  /// How texts become features.
  public var features = FeatureSettings()
  /// Whether each word is read as its lemma, by the ready-made lemmatizer.
  public var lemmatizes = false
  /// The path of a lemmatizer to read words through instead.
  public var lemmatizer: String?
  /// For `transfer`: the pretrained encoder's name or path.
  public var embedding: String?
  /// For `transfer`: how much terms count beside the encoder's vector.
  public var termWeight: Double?
  /// The path of a file with a label's name on each line, and any description after a tab. The model then learns
  /// from those too, and needs no examples.
  public var labelNames: String?
  /// With ``labelNames``: files, folders or archives of texts like those that the model will be given.
  public var unlabeled: [String] = []
  /// For `mlp`: the units in each hidden layer.
  public var hiddenLayers: [Int]?
  /// For `mlp`: the share of features and units that each step leaves out.
  public var dropout: Double?
  /// For `mlp` and fine-tuning: Adam's step size.
  public var learningRate: Double?
  /// For `mlp` and fine-tuning: how many passes to make.
  public var epochs: Int?
  /// If set, the encoder is fine-tuned with these options, and ``algorithm`` must be `nil`.
  public var fineTuning: FineTuningOptions?
  /// The parent model, the search and the bound on size.
  public var search = SearchSettings()
  /// For `svm`, `maxent` and naive Bayes: the most bytes of memory to train in. The examples are then streamed,
  /// and what does not fit waits in the temporary folder.
  public var maximumMemory: Int?

  /// Creates settings that leave all but the algorithm to be chosen.
  public init(algorithm: ClassifierAlgorithm? = nil) { self.algorithm = algorithm }

  /// The files that these settings name, which no output may replace.
  var resources: [String?] { [features.stopWordFile, lemmatizer, embedding, labelNames] + unlabeled }

  /// Loads whatever the settings name, and sets a trainer up.
  func trainer(parent file: ModelFile?, language: String?, in context: WorkflowContext) throws
    -> ClassifierTrainer
  {
    let parent = try file.map(TextClassifier.init(file:))
    let start = try parent.map(ClassifierTrainer.init(like:)) ?? ClassifierTrainer()
    return try applied(to: start, language: language, in: context)
  }

  /// `start`, with all that these settings change.
  func applied(to start: ClassifierTrainer, language: String?, in context: WorkflowContext) throws
    -> ClassifierTrainer
  {
    var trainer = start
    if let algorithm = algorithm ?? impliedAlgorithm { trainer.change(to: algorithm) }
    trainer.cost = cost ?? trainer.cost
    trainer.contrast = contrast ?? trainer.contrast
    trainer.smoothing = smoothing ?? trainer.smoothing
    trainer.threshold = threshold ?? trainer.threshold
    trainer.classWeights = classWeights ?? trainer.classWeights
    trainer.isOrdered = isOrdered || trainer.isOrdered
    trainer.binCount = binCount ?? trainer.binCount
    trainer.maximumSize = search.maximumSize ?? trainer.maximumSize
    trainer.tuning = search.tuning
    try features.apply(to: &trainer.features)
    trainer.network = network(from: trainer.network)
    trainer.termWeight = termWeight ?? trainer.termWeight
    if trainer.algorithm == .transfer {
      trainer.encoder = try TextEncoder.named(embedding, orInherited: trainer.encoder, in: context)
    } else if embedding != nil {
      throw GlossaError.badRequest(
        "\(setting: "embedding") is only for \(setting: "algorithm", "transfer")",
        remedy: "Leave out one of them.")
    }
    trainer.lemmatizer = try loadLemmatizer(language: language, in: context) ?? trainer.lemmatizer
    return trainer
  }

  private var impliedAlgorithm: ClassifierAlgorithm? {
    if embedding != nil || termWeight != nil { return .transfer }
    return network(from: NetworkOptions()) == NetworkOptions() ? nil : .multilayerPerceptron
  }

  private func network(from start: NetworkOptions) -> NetworkOptions {
    var options = start
    options.hiddenLayers = hiddenLayers ?? options.hiddenLayers
    options.dropout = dropout ?? options.dropout
    options.learningRate = learningRate ?? options.learningRate
    options.epochs = epochs ?? options.epochs
    return options
  }

  private func loadLemmatizer(language: String?, in context: WorkflowContext) throws -> Lemmatizer? {
    if let lemmatizer { return try Lemmatizer(file: ModelFile(named: lemmatizer)) }
    guard lemmatizes else { return nil }
    if let language, !Analyzer.findsLemmas(in: language) {
      throw GlossaError.badRequest(
        "the ready-made lemmatizer does not know \(language.quoted())",
        remedy: "Make one with \(setting: "LemmatizerTrainer"), and give it with \(setting: "lemmatizer").")
    }
    let model = try Lemmatizer(builtin: .lemmas)
    context.note(
      "The model will hold builtin:lemma (\(model.file.byteCount.asFileSize), \(model.metadata.license ?? ""))."
    )
    return model
  }
}

extension ClassifierTrainer {
  /// Takes another algorithm, and forgets what was chosen for the last one.
  fileprivate mutating func change(to other: ClassifierAlgorithm) {
    guard other != algorithm else { return }
    network = NetworkOptions()
    encoder = nil
    termWeight = nil
    algorithm = other
    cost = nil
    contrast = nil
    smoothing = nil
  }
}
