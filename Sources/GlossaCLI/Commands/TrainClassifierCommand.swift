import GlossaWorkflows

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
      "glossa train classifier tweets.csv --algorithm finetune --seconds 300 -o Moods.glossa",
      "glossa train classifier --label-names labels.txt --unlabeled tickets.csv -o Tickets.glossa",
      "glossa train classifier news.jsonl --tune --metric macro_f1 --max-size 1MB -o Topics.glossa",
      "glossa train classifier reviews.jsonl.gz --max-memory 600MB -o Sentiment.glossa",
    ])

  @OptionGroup("Options") var training = TrainOptions(requiresData: false)
  @Option("--algorithm", "NAME", help: "The way to learn.") var algorithm:
    AlgorithmName<ClassifierAlgorithm>? = nil
  @Option("--class-weights", "W", help: "How much each label counts: balanced, or LABEL=NUMBER.")
  var classWeights: [String] = []
  @Flag(
    "--ordered", help: "Take the labels as numbers in an order, such as 1 to 5 stars, and predict a score.")
  var isOrdered
  @Option("--bins", "N", help: "Make N ordered labels from a column of numbers.", limits: 2...50)
  var binCount: Int? = nil
  @Option("--threshold", "P", help: "Store a probability below which the model abstains.", limits: 0...1)
  var threshold: Double? = nil
  @Option("--cost", "C", help: "For svm and maxent: the higher, the less regularization.", limits: 1e-6...1e6)
  var cost: Double? = nil
  @Option(
    "--contrast", "F", help: "For svm: how far to favour terms that tell labels apart alone.", limits: 0...1)
  var contrast: Double? = nil
  @Option("--smoothing", "A", help: "For naive-bayes: what is added to every count.", limits: 1e-6...1e6)
  var smoothing: Double? = nil
  @Option(
    "--max-memory", "SIZE",
    help: "For svm, maxent and naive-bayes: stream DATA, and train in this much memory.")
  var maximumMemory: ByteCount? = nil
  @OptionGroup("With few examples or none") var names = LabelNameOptions()
  @OptionGroup("Features") var features = FeatureFlags()
  @OptionGroup("For transfer and finetune") var transfer = TransferOptions()
  @OptionGroup("For finetune") var fineTuning = FineTuningFlags()
  @OptionGroup("For mlp") var network = NetworkFlags()
  @OptionGroup("For mlp and finetune") var schedule = ScheduleFlags()
  @OptionGroup("Choosing settings") var search = SearchOptions()

  func run(console: Console) throws {
    guard !training.paths.isEmpty || names.path != nil || !names.unlabeled.isEmpty else {
      throw usageError("DATA... is missing", remedy: "For example: \(Self.help.examples[0])")
    }
    var settings = ClassifierSettings(algorithm: algorithm?.algorithm)
    settings.labelNames = names.path
    settings.unlabeled = names.unlabeled
    settings.fineTuning = fineTuning.options(isAsked: algorithm?.fineTunes == true)
    settings.classWeights = try ClassWeights(spelled: classWeights)
    settings.isOrdered = isOrdered
    settings.binCount = binCount
    settings.threshold = threshold
    settings.cost = cost
    settings.contrast = contrast
    settings.smoothing = smoothing
    settings.maximumMemory = maximumMemory?.bytes
    settings.search = try search.settings()
    settings.features = try features.settings(markup: training.data.markup)
    settings.lemmatizes = features.lemmatizes
    settings.lemmatizer = features.lemmatizer
    settings.embedding = transfer.embedding.name
    settings.termWeight = transfer.termWeight
    settings.hiddenLayers = network.hiddenLayers?.values
    settings.dropout = network.dropout
    settings.learningRate = schedule.learningRate
    settings.epochs = schedule.epochs
    training.print(try training.request.run(settings, in: console.context), to: console)
  }
}
