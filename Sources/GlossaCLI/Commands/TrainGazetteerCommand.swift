import GlossaWorkflows

struct TrainGazetteerCommand: Command {
  static let help = CommandHelp(
    name: "train gazetteer", summary: "Make a model that finds the terms of a list in text.",
    discussion: """
      DATA is JSON of the shape {"label": ["term", ...]}, or a table of terms and labels. A term may have several \
      words, and the longest match wins. --test takes tagged sentences.
      """,
    examples: [
      "glossa train gazetteer planets.json -o Planets.glossa",
      "glossa train gazetteer drugs.csv --ignore-case --test notes.conll -o Drugs.glossa",
    ])

  @OptionGroup("Options") var training = TrainOptions()
  @Flag("--ignore-case", help: "Match terms in any case.") var ignoresCase

  func run(console: Console) throws {
    let trainer = GazetteerTrainer(ignoresCase: ignoresCase)
    training.print(try training.request.run(trainer, in: console.context), to: console)
  }
}
