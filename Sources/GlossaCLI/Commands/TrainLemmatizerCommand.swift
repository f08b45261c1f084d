import GlossaWorkflows

struct TrainLemmatizerCommand: Command {
  static let help = CommandHelp(
    name: "train lemmatizer", summary: "Train a model that gives each word its dictionary form.",
    discussion: """
      DATA is a CoNLL-U treebank in any language, or other sentences of tokens with lemmas. The model learns \
      how words change into their lemmas, and so also lemmatizes words that it has never seen.
      """,
    examples: ["glossa train lemmatizer de-train.conllu --test de-test.conllu --language de -o German.glossa"]
  )

  @OptionGroup("Options") var training = TrainOptions()
  @Option("--max-size", "SIZE", help: "Prune to fit a size, such as 1MB.") var maximumSize: ByteCount? = nil
  @Option(
    "--gazetteer", "FILE", help: "A gazetteer, or a file of terms, to use as features and store in the model."
  )
  var gazetteerPath: String? = nil
  @Option(
    "--include", "MODEL",
    help: "Also hold this lemmatizer of another language. A sentence goes to the one that knows it best.")
  var includedName: String? = nil

  func run(console: Console) throws {
    var settings = LemmatizerSettings()
    settings.maximumSize = maximumSize?.bytes
    settings.gazetteer = gazetteerPath
    settings.include = includedName
    training.print(try training.request.run(settings, in: console.context), to: console)
  }
}
