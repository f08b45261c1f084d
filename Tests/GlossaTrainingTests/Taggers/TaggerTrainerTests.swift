import Glossa
import GlossaCorpora
import GlossaEvaluation
import GlossaTestSupport
import GlossaTraining
import Testing

struct TaggerTrainerTests {
  private func trainer(_ algorithm: TaggerAlgorithm = .perceptron, passes: Int = 10) throws
    -> TaggerTrainer
  {
    var trainer = TaggerTrainer(algorithm: algorithm)
    trainer.passCount = passes
    if algorithm == .transfer { trainer.encoder = try TinyEncoder.encoder() }
    return trainer
  }

  @Test(
    arguments: TaggerAlgorithm.allCases,
    [TagScheme(.bare, outsideTag: "_"), TagScheme(.iob1), TagScheme(.iob2), TagScheme(.bilou)])
  func answersInTheTagsThatItWasGiven(algorithm: TaggerAlgorithm, scheme: TagScheme) throws {
    let sentences = ToySentences.trips(in: scheme)
    let tagger = try WordTagger(data: trainer(algorithm).train(on: Corpus(sentences)).file.data)
    #expect(tagger.scheme == scheme)
    #expect(tagger.tags(for: sentences.map(\.tokens)) == sentences.map(\.tags))
    #expect(tagger.labels == Set(sentences.flatMap(\.tags)).sorted())
  }

  @Test(arguments: [TagScheme.Kind.iob1, .iob2, .bilou])
  func neverDecodesAnImpossibleSequence(kind: TagScheme.Kind) throws {
    let tagger = try trainer(passes: 1).train(on: Corpus(ToySentences.trips(in: TagScheme(kind))))
    var (words, generator) = (ToySentences.trips.flatMap(\.tokens), SeededGenerator(seed: 1))
    for length in 0..<30 {
      generator.shuffle(&words)
      #expect(tagger.scheme.isWellFormed(tagger.tags(for: Array(words.prefix(length)))))
    }
  }

  @Test func spansThatFillEverySentenceStillLeaveAPathForAnyLength() throws {
    let tagger = try trainer().train(
      on: Corpus([TaggedSentence("a/B-X b/L-X"), TaggedSentence("c/B-Y d/L-Y")]))
    #expect(tagger.scheme.isWellFormed(tagger.tags(for: ["a", "b", "c"])))
  }

  @Test(arguments: [TaggerAlgorithm.perceptron, .crf])
  func holdsOutFoldsAndGivesTheSameBytesOnAnyNumberOfThreads(algorithm: TaggerAlgorithm) throws {
    let outcomes = try [1, 3].map { count in
      try withThreadLimit(count) {
        try trainer(algorithm, passes: 3).outcome(on: Corpus(ToySentences.manyTrips))
      }
    }
    #expect(outcomes[0].model.file.data == outcomes[1].model.file.data)
    #expect(outcomes[0].validation?.exampleCount == 24)
    #expect(outcomes[0].validation?.accuracy == 1)
  }

  @Test func validationDataIsNotLearnedAndMayHaveOtherTags() throws {
    let validation = Corpus([TaggedSentence("Zed/B-ORG sang")])
    let outcome = try trainer().outcome(on: Corpus(ToySentences.trips), validation: validation)
    #expect(outcome.validation?.exampleCount == 1)
    #expect(outcome.model.knows("Oslo") && !outcome.model.knows("Zed") && !outcome.model.knows("oslo"))
    #expect(!outcome.model.labels.contains("B-ORG"))
  }

  @Test func aStoredGazetteerFindsNamesThatNothingElseGivesAway() throws {
    let (listed, others) = (["kem", "tol", "vab", "rin", "sud"], ["kem2", "pog", "lut", "dax", "wib"])
    let sentences =
      listed.dropLast().map { TaggedSentence("buy \($0)/B-X now") }
      + others.dropLast().map { TaggedSentence("buy \($0) now") }
    var trainer = try trainer(.crf)
    trainer.gazetteer = try GazetteerTrainer().train(on: ["thing": listed])
    let tagger = try WordTagger(data: trainer.train(on: Corpus(sentences)).file.data)
    #expect(
      tagger.tags(for: [["buy", "sud", "now"], ["buy", "wib", "now"]]).map { $0[1] } == ["B-X", "O"])
    #expect(
      try TaggerTrainer(like: tagger).train(on: Corpus(sentences)).file.fingerprint == tagger.file.fingerprint
    )
  }

  @Test func tuningIsRepeatableAndItsRecipeIsInherited() throws {
    var trainer = try trainer(.crf, passes: 1)
    trainer.tuning = Tuning(metric: try Metric(named: "expected_calibration_error"), trials: 3)
    let corpus = Corpus(ToySentences.trips)
    let validation = Corpus(Array(ToySentences.manyTrips.prefix(4)))
    let tuned = try trainer.train(on: corpus, validation: validation)
    #expect(try trainer.train(on: corpus, validation: validation).file.data == tuned.file.data)
    let child = try TaggerTrainer(like: tuned).train(on: corpus, validation: validation)
    #expect(child.file.fingerprint == tuned.file.fingerprint)
    #expect(child.file.training.parent == tuned.file.fingerprint)
  }

  @Test func fitsASizeOrSaysThatItCannot() throws {
    var trainer = try trainer(passes: 3)
    let fullSize = try trainer.train(on: Corpus(ToySentences.trips)).file.byteCount
    trainer.maximumSize = fullSize - 1000
    #expect(try trainer.train(on: Corpus(ToySentences.trips)).file.byteCount <= fullSize - 1000)
    trainer.maximumSize = 500
    #expect(throws: GlossaError.self) { try trainer.train(on: Corpus(ToySentences.trips)) }
  }

  @Test func aLargeL1PenaltyLeavesFewerFeatures() throws {
    var trainer = try trainer(.crf)
    let usual = try trainer.train(on: Corpus(ToySentences.trips)).featureCount
    trainer.l1 = 0.5
    #expect(try trainer.train(on: Corpus(ToySentences.trips)).featureCount < usual / 2)
  }

  @Test func ranksAWrongTagFirstAmongSuspects() throws {
    var sentences = ToySentences.manyTrips
    sentences[9].tags[2] = "B-PER"
    let suspect = try #require(trainer(.crf, passes: 3).suspects(in: Corpus(sentences)).first)
    #expect(suspect.index == 9 && suspect.label == "B-PER" && suspect.suggestion == "B-LOC")
  }

  @Test func warnsOfTagsThatBreakTheScheme() throws {
    let outcome = try trainer(passes: 1).outcome(
      on: Corpus(ToySentences.trips + [TaggedSentence("in Oslo/I-LOC")]))
    #expect(outcome.warnings.first?.contains("examples:7") == true)
  }

  @Test(arguments: [
    ([], "no sentences"), ([TaggedSentence("all the same")], "nothing to learn"),
    ([TaggedSentence(tokens: ["a", "b"], tags: ["X"])], "2 tokens but 1 tag"),
    ([TaggedSentence((0..<3000).map { "w/t\($0)" }.joined(separator: " "))], "3,000 different tags"),
  ])
  func refusesDataThatItCannotLearn(sentences: [TaggedSentence], message: String) {
    let error = #expect(throws: GlossaError.self) { try TaggerTrainer().train(on: Corpus(sentences)) }
    #expect(error?.problem.contains(message) == true)
  }

  @Test func refusesAnOutsideTagThatNoTokenHas() {
    var trainer = TaggerTrainer()
    trainer.outsideTag = "o"
    let error = #expect(throws: GlossaError.self) { try trainer.train(on: Corpus(ToySentences.trips)) }
    #expect(error?.problem == "no token has the outside tag \"o\"")
  }

  @Test(arguments: TaggerAlgorithm.allCases)
  func obeysTheLaws(algorithm: TaggerAlgorithm) throws {
    try checkLaws(of: trainer(algorithm), on: Corpus(ToySentences.trips))
  }
}
