import Glossa
import GlossaCorpora
import GlossaEvaluation

extension Distiller {
  /// Trains a linear model or a small network that keeps the teacher's labels, their order and its threshold.
  ///
  /// - Parameters:
  ///   - teacher: Any classifier.
  ///   - corpus: Texts like those that the student will classify. One whose labels are not known has none.
  ///   - monitor: Hears of progress, and can cancel.
  public func distill(
    _ teacher: TextClassifier, on corpus: Corpus<LabeledText>, monitor: ProgressMonitor = ProgressMonitor()
  ) throws -> Distillation<TextClassifier> {
    let shortage = Shortage(teacher: teacher)
    try checkCount(of: corpus, helpfulCount: shortage.helpfulCount)
    let lesson = try ClassifierLesson(corpus, teacher: teacher, seed: seed, monitor: monitor)
    let task = lesson.task
    let markup = teacher.scorer.features?.rules.settings.markup
    let learner = try StudentLearner(
      lesson, markup: markup == .html ? markup : nil, limit: room, monitor: monitor)
    let choice = try learner.choice()
    let learned = try learner.student(choice.recipe)

    let decision = choice.trial.validation.decision
    let root = TextClassifier.component(
      scorer: try decision.offsets.map(learned.scorer.addingToScores) ?? learned.scorer,
      calibration: decision.calibration, threshold: teacher.threshold, scale: task.scale)
    var file = ModelFile(
      root: root, labels: task.labels,
      training: record(
        recipe: learned.recipe, summary: learned.summary, corpus: corpus, labelCounts: task.labelCounts))
    let judged = evaluations(of: choice.trial.validation, lesson: lesson, truth: corpus, teacher: teacher)
    file.training.validation = judged?.student.summary(source: "held-out labelled texts")
    try credit(teacher.file, in: &file)
    let agreed = choice.estimate?.scorecard
    try ReferenceSummary.keep(
      of: corpus, answers: agreed.map { AnswerProfile($0, isAgainstTruth: false) }, in: &file,
      within: maximumSize)

    let agreement = agreed.map(Agreement.init)
    let taught = Set(lesson.truth.rows.flatMap { task.targets[$0] })
    let unused = task.labels.indices.filter { task.labelCounts[$0] == 0 && !taught.contains($0) }
    return Distillation(
      student: try TextClassifier(file: file), agreement: agreement,
      heldOutScores: judged.map { PairedScores(teacher: $0.teacher, student: $0.student) },
      labeledCount: lesson.truth.rows.count,
      warnings: lesson.truth.warnings + task.plan.warnings
        + shortage.warnings(
          count: corpus.count, agreement: agreement, unusedLabels: unused.map { task.labels[$0] }))
  }

  /// How both models did on the held-out texts that have true labels, if any do.
  private func evaluations(
    of validation: ValidationResult, lesson: ClassifierLesson, truth: Corpus<LabeledText>,
    teacher: TextClassifier
  ) -> (teacher: ClassifierEvaluation, student: ClassifierEvaluation)? {
    var first = teacher.emptyEvaluation
    var second = first
    for (row, prediction) in zip(lesson.task.heldOutRows, validation.predictions())
    where lesson.truth.measuringRows.contains(row) {
      first.add(truth[row], at: truth.locations[row], prediction: lesson.predictions[row], on: teacher.scale)
      second.add(truth[row], at: truth.locations[row], prediction: prediction, on: teacher.scale)
    }
    return first.exampleCount > 0 ? (first, second) : nil
  }
}
