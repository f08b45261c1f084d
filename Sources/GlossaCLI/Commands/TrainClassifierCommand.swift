import Glossa
import GlossaAnalyzers
import GlossaTraining

struct TrainClassifierCommand: Command {
  static let help = CommandHelp(
    name: "train classifier", summary: "Train a model that gives a whole text a label.",
    discussion: """
      Whatever you do not set is chosen on held-out examples, which also calibrate the probabilities and give \
      an estimate of accuracy. The saved model is then fitted on all of DATA.
      """,
    examples: [
      "glossa train classifier reviews.csv -o Sentiment.glossa",
      "glossa train classifier imdb/train --test imdb/test -o Sentiment.glossa --author \"Reviews team\"",
      "glossa train classifier tickets.xlsx --text-column Title --text-column Body -o Tickets.glossa",
      "glossa train classifier intents.json --algorithm transfer -o Intents.glossa",
      "glossa train classifier news.jsonl --tune --metric macro_f1 --max-size 1MB -o Topics.glossa",
    ])

  @OptionGroup("Options") var training = TrainOptions()
  @Option("--algorithm", "NAME", help: "The way to learn.") var algorithm: ClassifierAlgorithm? = nil
  @Option("--class-weights", "W", help: "How much each label counts: balanced, or LABEL=NUMBER.")
  var classWeights: [String] = []
  @Option("--threshold", "P", help: "Store a probability below which the model abstains.", limits: 0...1)
  var threshold: Double? = nil
  @Option("--cost", "C", help: "For svm and maxent: the higher, the less regularization.", limits: 1e-6...1e6)
  var cost: Double? = nil
  @Option(
    "--contrast", "F", help: "For svm: how far to favour terms that tell labels apart alone.", limits: 0...1)
  var contrast: Double? = nil
  @Option("--smoothing", "A", help: "For naive-bayes: what is added to every count.", limits: 1e-6...1e6)
  var smoothing: Double? = nil
  @OptionGroup("Features") var features = FeatureFlags()
  @OptionGroup("Features") var lemmas = LemmaOptions()
  @OptionGroup("For transfer") var neural = NeuralOptions()
  @OptionGroup("Choosing settings") var search = SearchOptions()

  func run(console: Console) throws { try training.run(trainer(console: console), console: console) }

  private func trainer(console: Console) throws -> ClassifierTrainer {
    var trainer =
      try search.parent.map { try ClassifierTrainer(like: TextClassifier(file: ModelFile(named: $0))) }
      ?? ClassifierTrainer()
    if let algorithm = algorithm ?? neural.impliedAlgorithm, algorithm != trainer.algorithm {
      (trainer.network, trainer.encoder, trainer.termWeight) = (NetworkOptions(), nil, nil)
      (trainer.algorithm, trainer.cost, trainer.contrast, trainer.smoothing) = (algorithm, nil, nil, nil)
    }
    trainer.cost = cost ?? trainer.cost
    trainer.contrast = contrast ?? trainer.contrast
    trainer.smoothing = smoothing ?? trainer.smoothing
    trainer.threshold = threshold ?? trainer.threshold
    trainer.classWeights = try givenClassWeights() ?? trainer.classWeights
    trainer.maximumSize = search.maximumSize?.bytes ?? trainer.maximumSize
    trainer.tuning = try search.tuning()
    try features.apply(to: &trainer.features)
    trainer.features.markup = training.data.markup ?? trainer.features.markup
    try neural.apply(to: &trainer, console: console)
    trainer.lemmatizer =
      try lemmas.lemmatizer(language: training.language, console: console) ?? trainer.lemmatizer
    return trainer
  }

  /// Takes `spam=3`, `spam=3,ham=1` and `balanced`.
  private func givenClassWeights() throws -> ClassWeights? {
    if classWeights.isEmpty { return nil }
    if classWeights == ["balanced"] { return .balanced }
    let items = classWeights.flatMap {
      $0.count { $0 == "=" } > 1 ? $0.split(separator: ",").map(String.init) : [$0]
    }
    let pairs = try items.map { item in
      guard let pair = Assignment<Double>(argument: item) else {
        throw usageError("--class-weights takes balanced or LABEL=NUMBER, not \(item.quoted())")
      }
      return (pair.key, pair.value)
    }
    return ClassWeights(Dictionary(pairs) { _, last in last })
  }
}

extension ClassifierAlgorithm: ArgumentValue {}
