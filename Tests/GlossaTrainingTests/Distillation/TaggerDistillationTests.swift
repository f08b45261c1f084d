import Glossa
import GlossaCorpora
import GlossaEvaluation
import Testing

@testable import GlossaTraining

struct TaggerDistillationTests {
  private static let trips = Corpus(ToySentences.manyTrips)

  private static func untagged(_ corpus: Corpus<TaggedSentence>) -> Corpus<TaggedSentence> {
    corpus.mapExamples { TaggedSentence(tokens: $0.tokens, tags: []) }
  }

  @Test func aStudentObeysTheLaws() throws {
    let teacher = try TaggerTrainer(algorithm: .crf).train(on: Self.trips)
    let trainer = DistillingTrainer { try $0.distill(teacher, on: Self.untagged($1), monitor: $2) }
    try checkLaws(of: trainer, on: Self.trips)
  }

  @Test func theStudentKeepsTheTeachersTagsAndTrueOnesCountInAnyScheme() throws {
    let scheme = TagScheme(.bilou)
    let teacher = try TaggerTrainer(algorithm: .crf).train(on: Corpus(ToySentences.trips(in: scheme)))
    let places = Corpus(["Ed", "Flo", "Gus"].map { TaggedSentence("\($0)/B-LOC saw it") })
    let unknown = Corpus([TaggedSentence("Acme/B-ORG saw it")])
    let distillation = try Distiller().distill(
      teacher, on: Self.untagged(Self.trips.subset(0..<16)) + places + unknown)
    let student = distillation.student
    #expect(student.scheme == teacher.scheme && student.labels == teacher.labels)
    #expect(student.rules.component.settings == teacher.rules.component.settings)
    #expect(student.tags(for: ["Gus", "saw", "it"]) == ["U-LOC", "O", "O"])
    #expect(distillation.labeledCount == 3 && distillation.heldOutScores?.teacher.exampleCount == 3)
    #expect(distillation.agreement?.isF1 == true)
    #expect(distillation.warnings.map(\.kind).contains("unknown_label"))
  }

  @Test func theStudentLearnsTheTeachersDoubt() throws {
    // After "we", "fish" is a verb two times in three, whatever follows it.
    let endings = (0..<30).map { "w\($0 % 5)/X v\($0 / 5)/X" }
    let sentences = Corpus(
      endings.flatMap { ending in
        ["VERB", "VERB", "NOUN"].map { TaggedSentence("we/X fish/\($0) \(ending)") }
      })
    let teacher = try TaggerTrainer(algorithm: .crf).train(on: sentences)
    let student = try Distiller().distill(teacher, on: Self.untagged(sentences)).student
    let tokens = [teacher, student].map { $0.prediction(forTokens: ["we", "fish", "w1", "v2"]).tokens[1] }
    #expect(tokens[0].probability < 0.8 && tokens[1].tag == "VERB")
    #expect(abs(tokens[1].probability - tokens[0].probability) < 0.2)
  }

  @Test func aTargetOfTwoPathsHasTheMeanOfTheirGradients() throws {
    let taggings = [["B-PER", "I-PER", "O"], ["O", "B-PER", "B-PER"]]
    let encoding = try TagEncoding(taggings, trainingCount: 2, scheme: TagScheme(.iob2))
    func gradient(of truth: Int, movingToOther weight: Float) throws -> [Float] {
      let learner = TransitionLearner(encoding.states, rate: 1)
      let transitions = learner.factors.transitions
      let lattice = Lattice(stride: transitions.stride)
      lattice.reset(length: 3)
      let path = encoding.path(over: 3 * truth..<3 * truth + 3)
      let other = WeightedPath(states: encoding.path(of: taggings[1 - truth]), weight: weight)
      let byScores = learner.addGradient(of: lattice, truth: path)
      learner.moveTarget(from: path, to: other, in: byScores)
      let ends = 0...transitions.edge
      return Array(byScores.elements)
        + ends.flatMap { from in ends.map { learner.slope(from: from, to: $0) } }
    }
    let pure = try zip(gradient(of: 0, movingToOther: 0), gradient(of: 1, movingToOther: 0))
    let mixed = try gradient(of: 0, movingToOther: 0.25)
    #expect(zip(mixed, pure).allSatisfy { abs($0 - (0.75 * $1.0 + 0.25 * $1.1)) < 1e-5 })
    #expect(pure.contains { abs($0 - $1) > 0.5 })
  }

  @Test func aTeacherThatFindsNothingTeachesNothing() throws {
    let teacher = try TaggerTrainer().train(on: Corpus(ToySentences.trips))
    let texts = Corpus(
      (0..<20).map { _ in TaggedSentence(tokens: ["They", "stayed", "at", "home"], tags: []) })
    let error = #expect(throws: GlossaError.self) { try Distiller().distill(teacher, on: texts) }
    #expect(error?.problem.contains("the teacher gives every token") == true)
  }
}
