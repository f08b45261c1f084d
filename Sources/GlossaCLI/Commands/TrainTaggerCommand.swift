import GlossaWorkflows

struct TrainTaggerCommand: Command {
  static let help = CommandHelp(
    name: "train tagger", summary: "Train a model that tags words, and finds names and other spans.",
    discussion: """
      DATA holds sentences of tokens and tags, or texts with marked spans. How the tags mark spans is detected, \
      and predictions come back in the same tags. Held-out sentences decide how long to train and calibrate \
      the probabilities; the saved model learns from all of DATA.
      """,
    examples: [
      "glossa train tagger products.jsonl -o Products.glossa",
      "glossa train tagger train.conllu --test test.conllu --algorithm crf -o Speech.glossa",
      "glossa train tagger names.conll --gazetteer places.json -o Names.glossa",
    ])

  @OptionGroup("Options") var training = TrainOptions()
  @Option("--algorithm", "NAME", help: "The way to learn; by default perceptron.") var algorithm:
    AlgorithmName<TaggerAlgorithm>? = nil
  @Option(
    "--gazetteer", "FILE", help: "A gazetteer, or a file of terms, to use as features and store in the model."
  )
  var gazetteerPath: String? = nil
  @Option("--scheme", "NAME", help: "How the tags mark spans; by default detected.") var scheme:
    TagScheme.Kind? = nil
  @Option("--outside-tag", "TAG", help: "The tag of tokens outside every span; by default detected.")
  var outsideTag: String? = nil
  @Option("--passes", "N", help: "Make exactly N passes over the data.", limits: 1...10_000) var passCount:
    Int? = nil
  @Option(
    "--l1", "C", help: "For crf and transfer: the L1 penalty. More gives a smaller model.", limits: 0...1e6)
  var l1: Double? = nil
  @Option("--l2", "C", help: "For crf and transfer: the L2 penalty.", limits: 0...1e6) var l2: Double? = nil
  @OptionGroup("Encoder") var embedding = EmbeddingOptions()
  @OptionGroup("For finetune") var fineTuning = FineTuningFlags()
  @OptionGroup("For finetune") var schedule = ScheduleFlags()
  @OptionGroup("Choosing settings") var search = SearchOptions()

  func run(console: Console) throws {
    var settings = TaggerSettings(algorithm: algorithm?.algorithm)
    settings.fineTuning = fineTuning.options(isAsked: algorithm?.fineTunes == true, schedule: schedule)
    settings.gazetteer = gazetteerPath
    settings.schemeKind = scheme
    settings.outsideTag = outsideTag
    settings.passCount = passCount
    settings.l1 = l1
    settings.l2 = l2
    settings.embedding = embedding.name
    settings.search = try search.settings()
    training.print(try training.request.run(settings, in: console.context), to: console)
  }
}
