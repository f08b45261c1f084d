import Glossa
import GlossaCorpora
import GlossaEvaluation
import GlossaTestSupport
import Testing

@testable import GlossaTraining

/// Each trainer that holds an encoder, at the smallest size that it says it can meet.
@Suite struct SmallEncoderModelTests {
  private let encoder: TextEncoder

  init() throws { encoder = try TinyEncoder.larger.load() }

  private func texts(_ count: Int, seed: UInt64) -> Corpus<LabeledText> {
    Corpus(DistantWords.sample(count: count, seed: seed).map { LabeledText(text: $0.text, label: $0.label) })
  }

  private func sentences(_ count: Int, seed: UInt64) -> Corpus<TaggedSentence> {
    Corpus(
      DistantWords.sample(count: count, seed: seed).map { TaggedSentence(tokens: $0.tokens, tags: $0.tags) })
  }

  private var tuning: FineTuningOptions {
    var options = FineTuningOptions.forTinyEncoder(epochs: 10)
    options.tunedLayers = nil
    return options
  }

  /// Trains within the size that a refusal names, and checks that the refusal came before any text was embedded.
  private func smallest<T: Trainer>(
    _ trainer: T, limit: WritableKeyPath<T, Int?>, on corpus: Corpus<T.Model.Example>,
    validation: Corpus<T.Model.Example>
  ) throws -> TrainingOutcome<T.Model> {
    var trainer = trainer
    trainer[keyPath: limit] = 1000
    let monitor = ProgressMonitor { #expect($0.stage != "Embedding texts") }
    let error = #expect(throws: GlossaError.self) {
      try trainer.train(on: corpus, validation: validation, monitor: monitor)
    }
    #expect(error?.settings.contains("distill") == true)
    let named =
      try #require(error?.remedy?.firstMatch(of: /maximumSize: (\d+)kB/).flatMap { Int($0.1) }) * 1000
    trainer[keyPath: limit] = named - 2000
    #expect(throws: GlossaError.self) { try trainer.train(on: corpus, validation: validation) }

    trainer[keyPath: limit] = named
    let outcome = try trainer.outcome(on: corpus, validation: validation, monitor: ProgressMonitor())
    #expect(outcome.model.file.data.count <= named)
    #expect(outcome.notes.contains { $0.contains("8 bits") && $0.contains("pieces") })
    return outcome
  }

  @Test func aTransferClassifier() throws {
    var trainer = ClassifierTrainer(algorithm: .transfer)
    trainer.encoder = encoder
    let heldOut = texts(40, seed: 1)
    let outcome = try smallest(trainer, limit: \.maximumSize, on: texts(80, seed: 0), validation: heldOut)
    #expect(outcome.validation?.accuracy == outcome.model.evaluation(on: heldOut).accuracy)
    #expect(try TextEncoder.first(in: outcome.model.file.root)?.layerCount == 4)
  }

  @Test func aTransferTagger() throws {
    var trainer = TaggerTrainer(algorithm: .transfer)
    trainer.encoder = encoder
    trainer.passCount = 3
    let heldOut = sentences(40, seed: 1)
    let outcome = try smallest(trainer, limit: \.maximumSize, on: sentences(80, seed: 0), validation: heldOut)
    #expect(try outcome.validation?.accuracy == outcome.model.evaluation(on: heldOut).accuracy)
  }

  @Test func aFineTunedClassifier() throws {
    var trainer = FineTuningClassifierTrainer(encoder: encoder, options: tuning)
    trainer.transfer.termWeight = 0
    let heldOut = texts(40, seed: 1)
    let outcome = try smallest(
      trainer, limit: \.transfer.maximumSize, on: texts(80, seed: 0), validation: heldOut)
    #expect(outcome.model.file.root.kinds.contains("stacked_transformer"))
    var frozen = trainer.transfer
    frozen.encoder = try TextEncoder.first(in: outcome.model.file.root)?.pretrained
    let untuned = try frozen.train(on: texts(80, seed: 0)).evaluation(on: heldOut)
    #expect(outcome.model.evaluation(on: heldOut).accuracy > untuned.accuracy)
  }

  @Test func aFineTunedTagger() throws {
    var trainer = FineTuningTaggerTrainer(encoder: encoder, options: tuning)
    trainer.transfer.passCount = 3
    let heldOut = sentences(40, seed: 1)
    let outcome = try smallest(
      trainer, limit: \.transfer.maximumSize, on: sentences(160, seed: 0), validation: heldOut)
    #expect(outcome.model.file.root.kinds.contains("stacked_transformer"))
    #expect(try outcome.model.evaluation(on: heldOut).accuracy > 0.97)
  }

  @Test func tunedLayersBesideThePretrainedOnesAreCounted() throws {
    var trainer = FineTuningClassifierTrainer(encoder: encoder, options: tuning)
    trainer.transfer.termWeight = 0
    trainer.transfer.maximumSize = 95_000
    let outcome = try trainer.outcome(on: texts(80, seed: 0), validation: texts(40, seed: 1))
    let file = outcome.model.file
    #expect(file.root.kinds.isSuperset(of: ["branched_transformer", "quantized_layer"]))
    #expect(file.data.count <= 95_000)
    #expect(!outcome.warnings.contains { $0.contains("So little") })
  }

  @Test func layersThatNothingMakesUpForAreWarnedOf() throws {
    let trainer = FineTuningClassifierTrainer(encoder: encoder, options: FineTuningOptions(seconds: 1e-9))
    let outcome = try smallest(
      trainer, limit: \.transfer.maximumSize, on: texts(40, seed: 0), validation: texts(20, seed: 1))
    #expect(outcome.warnings.count { $0.contains("kept only 1 layer") || $0.contains("So little") } == 2)
  }
}
