import Glossa
import GlossaCorpora
import GlossaEvaluation
import GlossaTestSupport
import Testing

@testable import GlossaTraining

extension FineTuningOptions {
  /// A tiny encoder's weights are random, and must move much further than a pretrained one's.
  static func forTinyEncoder(epochs: Int = 8) -> FineTuningOptions {
    var options = FineTuningOptions()
    options.tunedLayers = 2
    options.learningRate = 0.01
    options.epochs = epochs
    return options
  }
}

struct FineTuningClassifierTests {
  private func corpus(_ count: Int = 120, seed: UInt64 = 0) -> Corpus<LabeledText> {
    Corpus(DistantWords.sample(count: count, seed: seed).map { LabeledText(text: $0.text, label: $0.label) })
  }

  private func trainer(epochs: Int = 8) throws -> FineTuningClassifierTrainer {
    var trainer = FineTuningClassifierTrainer(
      encoder: try TinyEncoder.encoder(), options: .forTinyEncoder(epochs: epochs))
    trainer.transfer.features.characterNGrams = 0...0
    // The terms would give the labels away.
    trainer.transfer.termWeight = 0
    return trainer
  }

  private func tunedLayerCount(of model: TextClassifier) throws -> Int? {
    try TextEncoder.first(in: model.file.root)?.tunedLayerCount
  }

  @Test func obeysTheLaws() throws { try checkLaws(of: trainer(), on: corpus()) }

  @Test func doesBetterThanTheFrozenEncoder() throws {
    let trainer = try trainer()
    let fresh = corpus(80, seed: 1)
    let model = try trainer.train(on: corpus())
    let frozen = try trainer.transfer.train(on: corpus()).evaluation(on: fresh).accuracy
    #expect(model.evaluation(on: fresh).accuracy > max(0.95, frozen))
    #expect(model.file.training.algorithm == "finetune" && model.file.training.summary.contains("2 layers"))

    let explanation = model.explanation(for: fresh[0].text)
    let total = explanation.words.reduce(explanation.bias) { $0 + $1.contribution }
    #expect(abs(total - explanation.score) < 1e-3)

    let heir = try FineTuningClassifierTrainer(like: model)
    #expect(heir.options == trainer.options)
    #expect(heir.transfer.encoder?.vector(for: "good") == trainer.transfer.encoder?.vector(for: "good"))
  }

  /// With validation data, the saved model is the one that was measured.
  @Test(arguments: [false, true])
  func theStoredModelScoresAsItsValidationDid(isShrunk: Bool) throws {
    let heldOut = corpus(40, seed: 1)
    var trainer = try trainer(epochs: 8)
    trainer.options.tunedLayers = 1
    trainer.transfer.maximumSize = isShrunk ? 28_000 : nil
    let task = try ClassificationTask(
      corpus(), validation: heldOut, classWeights: nil, seed: 0, heldOutCount: 1)
    let learned = try FineTuningLearner(
      frozen: trainer.transfer, encoder: #require(TunableEncoder(TinyEncoder.encoder())),
      options: trainer.options, time: TimeBudget(seconds: nil), warnings: []
    ).learn(task, monitor: ProgressMonitor())
    let frozen = try TransferBudget(trainer.transfer, task: task, tuning: trainer.options)
      .learn(task, monitor: ProgressMonitor())
    // The frozen model's last fit goes on longer than the one that is measured, so each has a gap, but the same.
    let gaps = try [learned, frozen].map { learned in
      let scores = MatrixView(rowCount: heldOut.count, columnCount: 2)
      _ = try TransferScorer(component: learned.scorer, labelCount: 2).score(task.texts[120...], into: scores)
      return zip(scores.elements, learned.validation.scores.elements).map(-)
    }
    #expect(learned.fineTuning?.choice != nil)
    #expect(learned.scorer.kinds.isSuperset(of: ["quantized_layer", "stacked_transformer"]) == isShrunk)
    #expect(zip(gaps[0], gaps[1]).allSatisfy { abs($0 - $1) < 1e-3 })
  }

  @Test func learnsSeveralLabelsAText() throws {
    func corpus(seed: UInt64) -> Corpus<LabeledText> {
      Corpus(
        DistantWords.sample(count: 120, seed: seed).map {
          LabeledText(text: $0.text, labels: [$0.label, $0.moods.last ? "happy end" : "sad end"])
        })
    }
    let model = try trainer().train(on: corpus(seed: 0))
    let right = corpus(seed: 1).count { Set(model.prediction(for: $0.text).labels) == Set($0.labels) }
    #expect(model.isMultiLabel && right > 110)
  }

  @Test(arguments: [1, 2, 3] as [UInt64])
  func isNeverWorseThanTransferOnHeldOutTexts(seed: UInt64) throws {
    var generator = SeededGenerator(seed: seed)
    let noise = DistantWords.sample(count: 100, seed: seed).map {
      LabeledText(text: $0.text, label: generator.uniform() < ($0.moods.first ? 0.8 : 0.2) ? "a" : "b")
    }
    let training = Corpus(Array(noise[..<60]))
    let heldOut = Corpus(Array(noise[60...]))
    let trainer = try trainer(epochs: 4)
    let tuned = try trainer.train(on: training, validation: heldOut).evaluation(on: heldOut)
    let frozen = try trainer.transfer.train(on: training, validation: heldOut).evaluation(on: heldOut)
    #expect(tuned.accuracy >= frozen.accuracy)
  }

  @Test func tooFewExamplesLeaveTheEncoderFrozen() throws {
    let outcome = try trainer().outcome(on: corpus(8))
    #expect(try tunedLayerCount(of: outcome.model) == 0)
    #expect(outcome.warnings.contains { $0.contains("too few examples to fine-tune") })
  }

  @Test func aRunWithNoTimeGivesTheFrozenModelOfASample() throws {
    var trainer = try trainer()
    trainer.options.seconds = 1e-9
    let outcome = try trainer.outcome(on: corpus())
    #expect(try tunedLayerCount(of: outcome.model) == 0)
    #expect((45...55).contains(outcome.model.file.training.exampleCount))
    #expect(outcome.warnings.count { $0.contains("Raise `seconds`") } == 2)
  }

  @Test func aRunThatWouldNotFitInMemoryNeverStarts() throws {
    let stages = Locked<[String]>([])
    let monitor = ProgressMonitor { update in stages.withLock { $0.append(update.stage) } }
    let error = MemoryBudget.$availableBytes.withValue(1e6) {
      #expect(throws: GlossaError.self) { try trainer().train(on: corpus(), monitor: monitor) }
    }
    #expect(error?.problem.contains("memory") == true && error?.settings == ["tunedLayers"])
    #expect(stages.withLock { $0.isEmpty })
  }

  @Test func progressRisesToTheEndAndCanBeCancelled() throws {
    let fractions = Locked<[Double]>([])
    let monitor = ProgressMonitor { update in
      if update.stage == "Fine-tuning" { fractions.withLock { $0.append(update.fraction) } }
    }
    _ = try trainer().train(on: corpus(), monitor: monitor)
    let heard = fractions.withLock { $0 }
    #expect(heard == heard.sorted() && heard.first == 0 && heard.last ?? 0 > 0.95)

    let stopping = Locked<ProgressMonitor?>(nil)
    let impatient = ProgressMonitor { update in
      if update.stage == "Fine-tuning", update.fraction > 0.02 { stopping.withLock { $0?.cancel() } }
    }
    stopping.withLock { $0 = impatient }
    #expect(throws: CancellationError.self) { try trainer().train(on: corpus(), monitor: impatient) }
  }

  @Test func whatCannotBeTunedIsRefused() throws {
    var trainers = [FineTuningClassifierTrainer](repeating: try trainer(), count: 6)
    trainers[0].transfer.encoder = TransferTrainingTests.wordVectors
    trainers[1].options.tunedLayers = 3
    trainers[2].options.seconds = .nan
    trainers[3].options.learningRate = 0
    trainers[4].transfer.tuning = Tuning()
    trainers[5].transfer.maximumSize = 1000
    for trainer in trainers {
      #expect(#expect(throws: GlossaError.self) { try trainer.train(on: corpus()) }?.kind == .option)
    }
  }

  @Test func labelsNamesAreReadAsWords() {
    let labels = ["card_arrival", "PlayMusic", "rec.sport.hockey", "Überweisung", "LABEL_3", "A", "+"]
    let words: [String?] = ["card arrival", "play music", "rec sport hockey", "überweisung", nil, nil, nil]
    #expect(labels.map(ClassificationTask.words(inLabel:)) == words)
  }
}
