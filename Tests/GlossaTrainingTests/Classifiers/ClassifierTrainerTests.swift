import Glossa
import GlossaCorpora
import GlossaEvaluation
import GlossaTraining
import Testing

struct ClassifierTrainerTests {
  private static let linear: [ClassifierAlgorithm] = [.auto, .maximumEntropy, .naiveBayes]

  private func trainer(_ algorithm: ClassifierAlgorithm = .auto) -> ClassifierTrainer {
    var trainer = ClassifierTrainer(algorithm: algorithm)
    trainer.features.characterNGrams = 0...0
    return trainer
  }

  @Test(arguments: linear, [2, 3, 18])
  func laws(algorithm: ClassifierAlgorithm, labelCount: Int) throws {
    try checkLaws(
      of: trainer(algorithm), on: toyTexts(count: max(30, 4 * labelCount), labelCount: labelCount))
  }

  @Test func lawsWithCharacters() throws { try checkLaws(of: ClassifierTrainer(), on: toyTexts()) }

  @Test(arguments: linear, [2, 3])
  func probabilitiesSumToOneAndExplanationsToTheScore(algorithm: ClassifierAlgorithm, labelCount: Int) throws
  {
    let model = try ClassifierTrainer(algorithm: algorithm).train(on: toyTexts(labelCount: labelCount))
    for text in ["it was cue1, so so cue1", "", "ζζζ", "Cue0 unknown"] {
      #expect(abs(model.prediction(for: text).probabilities.values.reduce(0, +) - 1) < 1e-5)
      let explanation = model.explanation(for: text)
      #expect(
        abs(explanation.words.reduce(explanation.bias) { $0 + $1.contribution } - explanation.score) < 1e-3)
      #expect(
        abs(explanation.features.reduce(explanation.bias) { $0 + $1.weight } - explanation.score) < 1e-3)
    }
    #expect(model.prediction(for: "ζζζ").knownFeatureCount == 0)
    #expect(model.strongestFeatures(count: 1)["label1"]?.map(\.name) == ["cue1"])
  }

  @Test(arguments: linear)
  func learnsSeveralLabelsAText(algorithm: ClassifierAlgorithm) throws {
    let model = try trainer(algorithm).train(on: toyTexts(count: 120, labelCount: 5, labelsPerText: 2))
    #expect(model.isMultiLabel)
    #expect(model.prediction(for: "so cue1 it cue2 was").labels.sorted() == ["label1", "label2"])
    #expect(model.prediction(for: "so cue4 it was").labels == ["label4"])
  }

  @Test func twoExamplesTrainWithoutAnEstimate() throws {
    let outcome = try ClassifierTrainer().outcome(
      on: Corpus([LabeledText(text: "good", label: "+"), LabeledText(text: "bad", label: "-")]))
    #expect(outcome.validation == nil)
    #expect(outcome.model.predictions(for: ["good", "bad"]).map(\.label) == ["+", "-"])
  }

  @Test func randomLabelsGetAnHonestEstimateAndLittleConfidence() throws {
    var generator = SeededGenerator(seed: 5)
    let noise = Corpus(
      (0..<300).map { LabeledText(text: "w\($0) w\($0 % 50)x", label: "\(generator.integer(below: 2))") })
    let outcome = try trainer().outcome(on: noise)
    #expect(try #require(outcome.validation).accuracy < 0.62)
    #expect(outcome.model.prediction(for: "w7x").probability < 0.7)
  }

  @Test func validationExamplesAreNotLearned() throws {
    let validation = Corpus([
      LabeledText(text: "secret cue0", label: "label0"), LabeledText(text: "odd", label: "new"),
    ])
    let outcome = try trainer().outcome(on: toyTexts(), validation: validation)
    #expect(outcome.validation?.accuracy == 0.5)
    #expect(outcome.model.prediction(for: "secret").knownFeatureCount == 0)
  }

  @Test func aThresholdIsStoredAndMakesTheModelAbstain() throws {
    var trainer = trainer()
    trainer.threshold = 0.8
    let model = try TextClassifier(data: trainer.train(on: toyTexts()).file.data)
    #expect(model.predictions(for: ["it was cue2", "it was"]).map(\.label) == ["label2", nil])
  }

  @Test(arguments: linear)
  func classWeightsMoveTheBoundary(algorithm: ClassifierAlgorithm) throws {
    let corpus = Corpus((0..<40).map { LabeledText(text: "same n\($0)", label: $0 < 30 ? "common" : "rare") })
    var trainer = trainer(algorithm)
    (trainer.features.wordNGrams, trainer.features.minimumCount) = (1...1, 2)
    #expect(try trainer.train(on: corpus).prediction(for: "same").label == "common")
    trainer.classWeights = ClassWeights(["rare": 10])
    #expect(try trainer.train(on: corpus).prediction(for: "same").label == "rare")
  }

  @Test func tuningIsRepeatableAndItsRecipeCanBeReused() throws {
    var trainer = trainer()
    trainer.tuning = Tuning(metric: .calibrationError, trials: 6)
    let tuned = try trainer.train(on: toyTexts())
    let again = try trainer.train(on: toyTexts())
    #expect(again.file.data == tuned.file.data)
    let child = try ClassifierTrainer(like: tuned).train(on: toyTexts())
    #expect(
      child.file.training.parent == tuned.file.fingerprint && child.file.fingerprint == tuned.file.fingerprint
    )
    trainer.tuning = Tuning(seconds: 0)
    #expect(try trainer.outcome(on: toyTexts()).notes.first?.hasPrefix("Tuning tried 1 recipe") == true)
  }

  @Test(arguments: [(3, 9_000), (60, 28_000)])
  func aSizeIsMetOrRefused(labelCount: Int, size: Int) throws {
    var trainer = ClassifierTrainer()
    let corpus = toyTexts(count: max(60, 3 * labelCount), labelCount: labelCount)
    trainer.maximumSize = size
    let outcome = try trainer.outcome(on: corpus)
    #expect(
      outcome.model.file.data.count <= size && outcome.notes.contains { $0.contains("the model keeps") })
    #expect(outcome.model.evaluation(on: corpus).accuracy > 0.9)
    trainer.maximumSize = 1000
    let error = #expect(throws: GlossaError.self) { try trainer.train(on: corpus) }
    #expect(
      error?.remedy?.contains("`maximumSize")
        == true)
  }

  @Test func aSwappedLabelIsTheFirstSuspect() throws {
    var examples = toyTexts(count: 60).examples
    examples[10].labels = ["label2"]
    let first = try #require(trainer().suspects(in: Corpus(examples)).first)
    #expect(first.index == 10 && first.suggestion == "label1")
  }
}
