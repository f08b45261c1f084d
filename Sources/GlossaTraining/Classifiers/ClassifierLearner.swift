import Glossa

/// One family of algorithms: it chooses its settings on a task's held-out examples, and fits a scorer on all.
protocol ClassifierLearner {
  func learn(_ task: ClassificationTask, monitor: ProgressMonitor) throws -> LearnedScorer
}

struct LearnedScorer {
  /// The stored form of a `TextScorer`.
  var scorer: ModelComponent
  /// How the chosen settings did on the held-out examples.
  var validation: ValidationResult
  /// The trainer's options with every choice filled in.
  var settings: ClassifierTrainer
  /// Those choices in a few words.
  var summary: String
  /// How many settings a wider search tried, which makes the validation a little too kind.
  var trialCount: Int?
  var notes: [Message] = []
  var warnings: [Message] = []
}

extension LearnedScorer {
  init<Recipe, Detail>(
    scorer: ModelComponent, choice: Search<Recipe>.Choice<ClassifierTrial<Detail>>,
    settings: ClassifierTrainer,
    summary: String
  ) {
    self.init(
      scorer: scorer, validation: choice.trial.validation, settings: settings, summary: summary,
      trialCount: choice.tuningCount, notes: choice.notes)
  }
}
