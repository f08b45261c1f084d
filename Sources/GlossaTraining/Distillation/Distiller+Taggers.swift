import Glossa
import GlossaCorpora
import GlossaEvaluation

extension Distiller {
  /// Trains a conditional random field that keeps the teacher's tags, scheme and way of cutting text.
  ///
  /// - Parameters:
  ///   - teacher: Any tagger.
  ///   - corpus: Sentences like those that the student will tag. One whose tags are not known has none.
  ///   - monitor: Hears of progress, and can cancel.
  public func distill(
    _ teacher: WordTagger, on corpus: Corpus<TaggedSentence>, monitor: ProgressMonitor = ProgressMonitor()
  ) throws -> Distillation<WordTagger> {
    let sentences = corpus.subset(corpus.indices.filter { !corpus[$0].tokens.isEmpty }).cuttingLongSentences()
    let shortage = Shortage(teacher: teacher)
    try checkCount(of: sentences, helpfulCount: shortage.helpfulCount)
    let lesson = try TaggerLesson(sentences, teacher: teacher, seed: seed, monitor: monitor)
    let session = try session(for: lesson, teacher: teacher, monitor: monitor)
    let recipe = TaggerRecipe(usualFor: .crf, scheme: teacher.scheme)
    let packers = try session.fit(recipe, on: session.data.parts, stage: "Training the student")

    let last = packers[packers.count - 1]
    let fits = last.file(within: .init()).byteCount + ScorerPacker.roomForMetadata <= room
    let budget = try fits ? ScorerPacker.Budget() : last.budget(forSize: room)
    try monitor.report("Measuring")
    var trial = TaggerTrials(teacher: teacher, lesson: lesson)
    for packer in packers where !packer.part.heldOut.isEmpty {
      try trial.judge(WordTagger(file: packer.file(within: budget)), on: packer.part.heldOut)
    }

    var file = last.file(within: budget)
    let counts = lesson.taught.labelCounts
    file.labels = teacher.labels + file.labels.filter { !teacher.labels.contains($0) }
    file.training = record(
      recipe: file.training.recipe, summary: file.training.summary, corpus: sentences,
      labelCounts: file.labels.map { counts[$0] ?? 0 })
    let scores =
      trial.student.exampleCount > 0 ? PairedScores(teacher: trial.teacher, student: trial.student) : nil
    file.training.validation =
      scores == nil ? nil : trial.student.summary(source: "held-out tagged sentences")
    try credit(teacher.file, in: &file)

    let agreed = trial.agreement.exampleCount > 0 ? trial.agreement.scorecard : nil
    try ReferenceSummary.keep(
      of: sentences, answers: agreed.map { AnswerProfile($0, isAgainstTruth: false) }, in: &file,
      within: maximumSize)

    let agreement = agreed.map(Agreement.init)
    let used = teacher.scheme.classes(of: Array(counts.keys))
    let unused = teacher.scheme.classes(of: teacher.labels).filter { !used.contains($0) }
    return Distillation(
      student: try WordTagger(file: file), agreement: agreement, heldOutScores: scores,
      labeledCount: lesson.truth.rows.count,
      warnings: lesson.truth.warnings + session.data.dataWarnings
        + shortage.warnings(count: sentences.count, agreement: agreement, unusedLabels: unused))
  }

  private func session(for lesson: TaggerLesson, teacher: WordTagger, monitor: ProgressMonitor) throws
    -> TaggerSession
  {
    let tags = lesson.taught.labelCounts.keys
    guard tags.count > 1 else {
      throw GlossaError(
        "the teacher gives every token the tag \((tags.first ?? "").quoted()), so there is nothing to learn",
        remedy: "Give texts like those that the teacher was made for.", file: lesson.taught.name)
    }
    let data = try SentenceData(training: lesson.taught, validation: nil, answers: \.tags, seed: seed)
    var session = try TaggerSession(
      data, trainer: TaggerTrainer(algorithm: .crf, seed: seed), scheme: teacher.scheme,
      otherTaggings: lesson.alternatives.joined().map(\.tags), monitor: monitor)
    // Where the teacher's lists of tokens would crowd the weights out, the student has those that the texts show.
    if teacher.rules.component.byteCount <= room / 4 { session.rules = teacher.rules }
    session.problem.alternatives = lesson.alternativePaths(in: session.problem.tags)
    return session
  }
}

/// The tallies of students on the sentences that they held out.
private struct TaggerTrials {
  /// Against the teacher's tags.
  private(set) var agreement: TaggerEvaluation
  /// Against true tags.
  private(set) var teacher: TaggerEvaluation
  private(set) var student: TaggerEvaluation
  private let model: WordTagger
  private let lesson: TaggerLesson

  init(teacher model: WordTagger, lesson: TaggerLesson) {
    agreement = model.emptyEvaluation
    teacher = model.emptyEvaluation
    student = model.emptyEvaluation
    self.model = model
    self.lesson = lesson
  }

  mutating func judge(_ tagger: WordTagger, on rows: [Int]) throws {
    agreement.add(try tagger.evaluation(on: lesson.answered.subset(rows)))
    let tagged = lesson.taught.subset(rows.filter(lesson.truth.measuringRows.contains))
    guard !tagged.isEmpty else { return }
    teacher.add(try model.evaluation(on: tagged))
    student.add(try tagger.evaluation(on: tagged))
  }
}
