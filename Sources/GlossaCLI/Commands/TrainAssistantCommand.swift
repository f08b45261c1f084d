import GlossaWorkflows

struct TrainAssistantCommand: Command {
  static let help = CommandHelp(
    name: "train assistant", summary: "Train one model that gives an utterance's intent and its slots.",
    discussion: """
      DATA is an assistant's export, or any corpus whose texts have both a label and spans. An answer holds only \
      slots that its intent has in DATA, each with its canonical value where the export lists synonyms.
      """,
    examples: [
      "glossa train assistant skill.json -o Cafe.glossa",
      "glossa train assistant my-rasa-bot --algorithm transfer -o Bot.glossa",
      "glossa train assistant train.jsonl --test test.jsonl --algorithm mlp,crf -o Bot.glossa",
    ])

  @OptionGroup("Options") var training = TrainOptions()
  @Option(
    "--algorithm", "NAMES",
    help: "A classifier's algorithm, a tagger's, or one of each, as in mlp,crf. "
      + "transfer and finetune serve each part that has no other.")
  var algorithms: AlgorithmPair? = nil
  @Option("--class-weights", "W", help: "How much each intent counts: balanced, or INTENT=NUMBER.")
  var classWeights: [String] = []
  @Option(
    "--threshold", "P", help: "Store a probability below which the model gives no intent.", limits: 0...1)
  var threshold: Double? = nil
  @Option("--gazetteer", "FILE", help: "A gazetteer, or a file of terms, for the slots to use as features.")
  var gazetteerPath: String? = nil
  @OptionGroup("Encoder") var embedding = EmbeddingOptions()
  @OptionGroup("For finetune") var fineTuning = FineTuningFlags()
  @OptionGroup("For finetune") var schedule = ScheduleFlags()
  @OptionGroup("Choosing settings") var search = SearchOptions()

  func run(console: Console) throws {
    var settings = AssistantSettings()
    settings.intentAlgorithm = algorithms?.intents
    settings.slotAlgorithm = algorithms?.slots
    settings.fineTuning = fineTuning.options(isAsked: algorithms?.fineTunes == true, schedule: schedule)
    settings.classWeights = try ClassWeights(spelled: classWeights)
    settings.threshold = threshold
    settings.gazetteer = gazetteerPath
    settings.embedding = embedding.name
    settings.search = try search.settings()
    training.print(try training.request.run(settings, in: console.context), to: console)
  }
}
