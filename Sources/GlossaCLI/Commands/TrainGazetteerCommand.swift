import Glossa
import GlossaCorpora
import GlossaEvaluation
import GlossaTraining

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
    guard training.testFraction == nil, training.validationPath == nil, !training.refits,
      training.studies.foldCount == nil, !training.studies.drawsCurve
    else {
      throw usageError(
        "a gazetteer only finds the terms that it is given, so none can be held out",
        remedy: "To measure it, give tagged sentences with --test.")
    }
    try training.checkOutput()
    let terms = try Corpus<LabeledText>(
      reading: training.paths, options: training.data.reading(textColumns: [], labels: []), console: console)
    let outcome = try GazetteerTrainer(ignoresCase: ignoresCase, language: training.language).outcome(
      on: terms)
    for warning in outcome.warnings { console.warn(warning) }
    var summary = TrainingSummary(path: training.output, file: outcome.model.file, validation: nil)
    let evaluation = try training.testPath.map {
      try outcome.model.evaluation(on: Corpus(reading: [$0], options: ReadingOptions(), console: console))
    }
    (summary.test, summary.file.training.test) = (
      evaluation?.scorecard, evaluation?.summary(source: "the test data")
    )
    try training.finish(summary, console: console)
  }
}

extension Gazetteer {
  /// Loads a gazetteer's model file, or makes one from a file of terms.
  init(modelOrTermsAt path: String, console: Console) throws {
    if let file = path.hasSuffix(".glossa") ? try ModelFile(path: path) : try? ModelFile(path: path) {
      try self.init(file: file)
      return
    }
    let outcome = try GazetteerTrainer().outcome(
      on: Corpus(reading: [path], options: ReadingOptions(), console: console))
    for warning in outcome.warnings { console.warn(warning) }
    self = outcome.model
  }
}
