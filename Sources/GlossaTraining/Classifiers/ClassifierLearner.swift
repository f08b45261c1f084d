import Glossa
import GlossaEvaluation

/// One family of algorithms: it chooses its settings on a task's held-out examples, and fits a scorer on all.
protocol ClassifierLearner {
  func learn(_ task: ClassificationTask, monitor: ProgressMonitor) throws -> LearnedScorer
}

struct LearnedScorer {
  /// The stored form of a `TextScorer`.
  var scorer: ModelComponent
  /// How the chosen settings did on the held-out examples.
  var validation: ValidationResult
  /// What the model is expected to score, unless nothing was held out.
  var estimate: ClassifierEvaluation?
  /// The trainer's options with every choice filled in.
  var settings: ClassifierTrainer
  /// Those choices in a few words.
  var summary: String
  /// How many settings a wider search tried.
  var trialCount: Int?
  /// Whether the estimate is free of the luck of the settings that were chosen.
  var isEstimateCorrected = true
  /// The options of fine-tuning, if it was tried, and what it chose, if it helped.
  var fineTuning: (options: FineTuningOptions, choice: FineTuningChoice?)?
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
      scorer: scorer, validation: choice.trial.validation, estimate: choice.estimate, settings: settings,
      summary: summary,
      trialCount: choice.tuningCount, notes: choice.notes)
  }
}
