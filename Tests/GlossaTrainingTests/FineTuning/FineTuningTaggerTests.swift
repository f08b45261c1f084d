import Glossa
import GlossaCorpora
import GlossaEvaluation
import GlossaTestSupport
import Testing

@testable import GlossaTraining

struct FineTuningTaggerTests {
  private func corpus(_ count: Int = 160, seed: UInt64 = 0) -> Corpus<TaggedSentence> {
    Corpus(
      DistantWords.sample(count: count, seed: seed).map { TaggedSentence(tokens: $0.tokens, tags: $0.tags) })
  }

  private func trainer() throws -> FineTuningTaggerTrainer {
    var trainer = FineTuningTaggerTrainer(encoder: try TinyEncoder.encoder(), options: .forTinyEncoder())
    trainer.transfer.passCount = 4
    return trainer
  }

  private func session(_ sentences: [TaggedSentence]) throws -> TaggerSession {
    try TaggerSession(
      SentenceData(training: Corpus(sentences), validation: nil, answers: \.tags, seed: 0),
      trainer: trainer().transfer, monitor: ProgressMonitor())
  }

  private func problem(of session: TaggerSession) throws -> FineTuningProblem {
    let encoder = try #require(TunableEncoder(TinyEncoder.encoder()))
    return session.fineTuningProblem(
      for: encoder, recipe: session.trainer.startingRecipe(for: session.scheme))
  }

  @Test func obeysTheLaws() throws { try checkLaws(of: trainer(), on: Corpus(ToySentences.manyTrips)) }

  @Test func learnsWhatTheFrozenEncoderCannot() throws {
    var trainer = try trainer()
    trainer.options.epochs = 40
    let fresh = corpus(60, seed: 1)
    let outcome = try trainer.outcome(on: corpus())
    #expect(try outcome.model.evaluation(on: fresh).accuracy > 0.99)
    #expect(try trainer.transfer.train(on: corpus()).evaluation(on: fresh).accuracy < 0.97)
    #expect(outcome.validation?.accuracy ?? 0 > 0.98)
    #expect(outcome.model.file.training.algorithm == "finetune")

    let heir = try FineTuningTaggerTrainer(like: outcome.model)
    #expect(heir.options == trainer.options && heir.transfer.encoder?.tunedLayerCount == 0)
  }

  @Test func tooFewSentencesLeaveTheEncoderFrozen() throws {
    let outcome = try trainer().outcome(on: Corpus(ToySentences.trips))
    #expect(try TextEncoder.first(in: outcome.model.file.root)?.tunedLayerCount == 0)
    #expect(outcome.warnings.contains { $0.contains("too few examples to fine-tune") })
  }

  @Test func missingASpanCostsTheTunedLayersWhatItCostsTheCRF() throws {
    let session = try session(ToySentences.trips)
    let states = session.problem.tags.states
    #expect(try problem(of: session).loss.costs == (0..<states.count).map { $0 == states.outside ? 3 : 1 })
  }

  /// A window holds 22 pieces, and the second word alone has 30.
  @Test func aLongSentenceIsCutBetweenWords() throws {
    let tokens = ["good", String(repeating: "x", count: 30)] + [String](repeating: "played", count: 12)
    let sentence = TaggedSentence(tokens: tokens, tags: tokens.indices.map { $0 % 2 == 0 ? "even" : "odd" })
    let examples = try problem(of: session([sentence])).examples
    #expect(examples.map(\.pieces.count) == [3, 24, 24, 4])
    #expect(examples.map(\.runs.last) == [1..<2, 1..<23, 21..<23, 1..<3])
    #expect(examples.flatMap(\.targets) == tokens.indices.map { [$0 % 2] })
  }
}
