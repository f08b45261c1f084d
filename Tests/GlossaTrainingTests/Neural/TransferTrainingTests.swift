import Glossa
import GlossaCorpora
import GlossaEvaluation
import GlossaTestSupport
import Testing

@testable import GlossaTraining

@Suite struct TransferTrainingTests {
  static let topics = [
    "animal": ["cat", "dog", "cow"], "fruit": ["fig", "pear", "plum"], "tool": ["saw", "axe", "awl"],
  ]

  /// Vectors far from the origin, as many encoders' are, in which the words of one topic lie together.
  static var wordVectors: TextEncoder {
    let words = topics.sorted { $0.key < $1.key }.flatMap(\.value)
    let values = words.indices.flatMap { word in
      (0..<3).map { Float($0 == word / 3 ? 4 : 3) + Float(word % 3) / 20 }
    }
    let table = WordVectors(
      words: StringTable(words), vectors: WeightMatrix(values, columnCount: 3, precision: .int16))
    return TextEncoder(table, name: "topics")
  }

  /// Texts that never have the last word of a topic.
  private func corpus(labels: Int = 3, each count: Int = 4) -> Corpus<LabeledText> {
    Corpus(
      Self.topics.sorted { $0.key < $1.key }.prefix(labels).flatMap { label, words in
        (0..<count).map { LabeledText(text: "\(words[$0 % 2]) \($0)", label: label) }
      })
  }

  private func trainer(_ encoder: TextEncoder = wordVectors) -> ClassifierTrainer {
    var trainer = ClassifierTrainer(algorithm: .transfer)
    (trainer.encoder, trainer.features.characterNGrams) = (encoder, 0...0)
    return trainer
  }

  /// Few examples are fitted by maximum entropy, and many by an SVM; two labels share one column.
  @Test(arguments: [2, 3], [4, 51])
  func wordsThatTrainingNeverSawAreUnderstood(labels: Int, count: Int) throws {
    let model = try trainer().train(on: corpus(labels: labels, each: count))
    for label in model.labels {
      let prediction = model.prediction(for: Self.topics[label]?.last ?? "")
      #expect(prediction.label == label && prediction.knownFeatureCount > 0)
    }
    #expect(model.prediction(for: "zzz").knownFeatureCount == 0)
  }

  @Test(arguments: [2, 3], [4, 51])
  func theStoredModelScoresAsTheSolverDid(labels: Int, count: Int) throws {
    var trainer = trainer()
    (trainer.termWeight, trainer.cost) = (0.4, 1)
    let examples = corpus(labels: labels, each: count)
    let task = try ClassificationTask(
      examples, validation: examples, classWeights: nil, seed: 0, heldOutCount: 1)
    let learned = try trainer.learner.learn(task, monitor: ProgressMonitor())
    let scores = MatrixView(rowCount: examples.count, columnCount: labels)
    _ = try TransferScorer(component: learned.scorer, labelCount: labels).score(
      task.texts[..<examples.count], into: scores)
    #expect(zip(scores.elements, learned.validation.scores.elements).allSatisfy { abs($0 - $1) < 0.1 })
  }

  @Test func transferObeysTheLaws() throws { try checkLaws(of: trainer(TinyEncoder.encoder()), on: corpus()) }

  @Test func theFileHoldsItsEncoderAndItsChoices() throws {
    let model = try TextClassifier(data: trainer(TinyEncoder.encoder()).train(on: corpus()).file.data)
    let again = try ClassifierTrainer(like: model)
    #expect(again.encoder?.license == "mit")
    #expect(try again.train(on: corpus()).file.fingerprint == model.file.fingerprint)
  }

  @Test func eachTextIsEmbeddedOnce() throws {
    let (trainer, reports) = (trainer(), Locked(0))
    let monitor = ProgressMonitor { update in
      reports.withLock { $0 += update.stage.hasPrefix("Embedding") ? 1 : 0 }
    }
    for examples in [corpus(), corpus(each: 3)] { _ = try trainer.train(on: examples, monitor: monitor) }
    #expect(reports.withLock { $0 } == 1)
  }

  @Test(arguments: ["the plum 1", "", "<b>plum</b> &amp; 中"])
  func anExplanationAddsUp(text: String) throws {
    for encoder in [Self.wordVectors, try TinyEncoder.encoder()] {
      let explanation = try trainer(encoder).train(on: corpus()).explanation(for: text)
      #expect(
        abs(explanation.words.reduce(explanation.bias) { $0 + $1.contribution } - explanation.score) < 1e-3)
      #expect(
        abs(explanation.features.reduce(explanation.bias) { $0 + $1.weight } - explanation.score) < 1e-3)
    }
  }

  @Test func anExplanationNamesAWordKnownOnlyToTheEncoder() throws {
    let words = try trainer().train(on: corpus()).explanation(for: "the plum here").words
    #expect(words.max { $0.contribution < $1.contribution }?.text == "plum")
  }

  @Test func markupIsHiddenFromTheEncoder() throws {
    var trainer = trainer(try TinyEncoder.encoder())
    trainer.features.markup = .html
    let model = try trainer.train(on: corpus())
    #expect(model.prediction(for: "<i>c&#97;t</i>") == model.prediction(for: "cat"))
  }

  @Test func unknownTextDrawsAWarning() throws {
    let foreign = Corpus(["хороший фильм", "плохой фильм"].map { LabeledText(text: $0, label: $0) })
    #expect(
      try trainer(TinyEncoder.encoder()).outcome(on: foreign).warnings.contains {
        $0.contains("knows the words")
      })
  }

  @Test(arguments: [(4, true), (51, false)])
  func autoSuggestsTransferForFewExamples(count: Int, suggests: Bool) throws {
    let outcome = try ClassifierTrainer().outcome(on: corpus(labels: 2, each: count))
    let report = Report(
      outcome.validation ?? outcome.model.emptyEvaluation, of: outcome.model, title: "", source: "")
    #expect(
      report.warnings.contains { $0.message.contains("examples a label, a pretrained encoder") } == suggests)
  }

  @Test func optionsThatCannotBeHonouredAreRefused() {
    var (unused, small) = (trainer(), trainer())
    (unused.algorithm, small.maximumSize) = (.auto, 100)
    for trainer in [ClassifierTrainer(algorithm: .transfer), unused, small] {
      #expect(#expect(throws: GlossaError.self) { try trainer.train(on: corpus()) }?.kind == .option)
    }
  }

  @Test func weightsThatDoNotFitTheEncoderAreRefused() throws {
    var file = try trainer().train(on: corpus()).file
    file.root.children["scorer"]?.children["encoder"] = try TinyEncoder.encoder().component
    #expect(throws: GlossaError.self) { try TextClassifier(file: file) }
  }
}
