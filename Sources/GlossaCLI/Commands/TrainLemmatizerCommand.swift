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

  func run(console: Console) throws {
    var trainer = LemmatizerTrainer()
    trainer.maximumSize = maximumSize?.bytes
    training.print(try training.request.run(trainer, in: console.context), to: console)
  }
}
