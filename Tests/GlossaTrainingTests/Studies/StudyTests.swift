import Glossa
import GlossaCorpora
import GlossaEvaluation
import GlossaTraining
import Testing

struct StudyTests {
  /// Texts of one word each, which decides the label. The word comes back in `repeats` texts.
  private func corpus(words: Int, repeats: Int) -> Corpus<LabeledText> {
    let texts = (0..<words * repeats).map { index in
      let word = index % words
      return LabeledText(text: "w\(word) n\(index)", label: word.isMultiple(of: 2) ? "even" : "odd")
    }
    return Corpus(texts)
  }

  private var trainer: ClassifierTrainer {
    var trainer = ClassifierTrainer()
    trainer.algorithm = .naiveBayes
    trainer.features.wordNGrams = 1...1
    return trainer
  }

  @Test func everyExampleIsHeldOutOnce() throws {
    let result = try trainer.crossValidation(on: corpus(words: 2, repeats: 9), foldCount: 3)
    #expect(result.folds.map(\.exampleCount) == [6, 6, 6])
    #expect(result.pooled.exampleCount == 18 && result.pooled.accuracy == 1 && result.standardDeviation == 0)
  }

  @Test func aModelIsNeverMeasuredOnWhatItLearned() throws {
    var random = SeededGenerator(seed: 1)
    let noise = Corpus((0..<40).map { LabeledText(text: "w\(random.next() % 100_000)", label: "\($0 % 2)") })
    #expect(try trainer.crossValidation(on: noise, foldCount: 2).pooled.accuracy < 0.75)
  }

  @Test(arguments: [(4, "\"even\" has 3"), (1, "cannot be cut into 1 fold")])
  func impossibleFoldsAreRefused(foldCount: Int, problem: String) {
    let error = #expect(throws: GlossaError.self) {
      try trainer.crossValidation(on: corpus(words: 2, repeats: 3), foldCount: foldCount)
    }
    #expect(error?.problem.contains(problem) == true)
  }

  @Test func theCurveRisesWhileThereAreWordsToLearn() throws {
    let curve = try trainer.learningCurve(
      on: corpus(words: 64, repeats: 1), test: corpus(words: 64, repeats: 1))
    #expect(curve.points.map(\.trainingCount) == [4, 8, 16, 32, 64])
    #expect(curve.advice.hasPrefix("More data would probably help."))
  }

  @Test func tooFewExamplesGiveNoCurve() {
    #expect(throws: GlossaError.self) { try trainer.learningCurve(on: corpus(words: 2, repeats: 2)) }
  }

  @Test func foldsAreNamedInProgressAndCanBeCancelled() {
    let stages = Locked<[String]>([])
    let monitor = ProgressMonitor { update in stages.withLock { $0.append(update.stage) } }
    monitor.cancel()
    #expect(throws: CancellationError.self) {
      try trainer.crossValidation(on: corpus(words: 2, repeats: 3), foldCount: 3, monitor: monitor)
    }
    #expect(stages.withLock { $0.first }?.hasPrefix("Fold 1 of 3: ") == true)
  }
}
