import Glossa
import GlossaCorpora
import GlossaEvaluation
import GlossaTestSupport
import Testing

@testable import GlossaTraining

func topicalCorpus(count: Int, labelCount: Int, labelsPerText: Int = 1, seed: UInt64) -> Corpus<LabeledText> {
  Corpus(
    topicalTexts(count: count, labelCount: labelCount, labelsPerText: labelsPerText, seed: seed).map {
      LabeledText(text: $0.text, labels: $0.labels)
    })
}

func spooled(_ corpus: Corpus<LabeledText>) throws -> SpooledCorpus {
  let spool = try SpooledCorpus()
  try spool.finish(header: spool.append(corpus))
  return spool
}

struct StreamedTrainingTests {
  private func trainer(_ algorithm: ClassifierAlgorithm = .auto) -> ClassifierTrainer {
    var trainer = ClassifierTrainer(algorithm: algorithm)
    trainer.features.characterNGrams = 0...0
    return trainer
  }

  private func outcome(_ trainer: ClassifierTrainer, on corpus: Corpus<LabeledText>) throws
    -> TrainingOutcome<TextClassifier>
  {
    try StreamedTraining(
      trainer, data: .init(training: spooled(corpus)), budget: 100_000_000, monitor: ProgressMonitor()
    )
    .outcome()
  }

  @Test func aSpoolGivesBackWhatItWasGiven() throws {
    var examples = [
      LabeledText(text: "naïve\n\0", labels: ["b", "a"], id: "7", template: "{x}"),
      LabeledText(text: "two", label: "a"),
    ]
    examples[1].group = ""
    let places = [RowLocation(file: "a.json", line: 3, record: 1), RowLocation(file: "b.txt")]
    let spool = try spooled(Corpus(examples, locations: places, name: "data"))
    let read = try spool.corpus(of: [1, 0, 1])
    #expect(read.examples == [examples[1], examples[0], examples[1]])
    #expect(read.locations == [places[1], places[0], places[1]])
    #expect(try spool.withTextsOnDisk([0, 1]) { $0.map(\.plainText) } == examples.map(\.text))
  }

  @Test(arguments: [
    (ClassifierAlgorithm.auto, 2, 1), (.auto, 20, 1), (.auto, 4, 2), (.naiveBayes, 2, 1), (.naiveBayes, 4, 2),
    (.maximumEntropy, 3, 1),
  ])
  func scoresAsTrainingInMemoryDoes(algorithm: ClassifierAlgorithm, labelCount: Int, labelsPerText: Int)
    throws
  {
    let corpus = topicalCorpus(count: 400, labelCount: labelCount, labelsPerText: labelsPerText, seed: 1)
    let test = topicalCorpus(count: 300, labelCount: labelCount, labelsPerText: labelsPerText, seed: 2)
    let streamed = try outcome(trainer(algorithm), on: corpus)
    let inMemory = try trainer(algorithm).train(on: corpus)
    let scores = [streamed.model, inMemory].map { $0.evaluation(on: test).scorecard.headline.estimate.value }
    #expect(scores[0] > scores[1] - 0.03 && scores[1] > 0.7)
    #expect(streamed.validation?.exampleCount == 80)
    #expect(streamed.model.file.reference != nil)
    #expect(streamed.model.file.training.dataFingerprint == inMemory.file.training.dataFingerprint)
    #expect(streamed.model.file.training.labelCounts == inMemory.file.training.labelCounts)
  }

  @Test(arguments: [0.0, 0.7])
  func manyBlocksReachTheWeightsOfOne(contrast: Double) throws {
    let corpus = topicalCorpus(count: 120, labelCount: 3, seed: 1)
    let task = try ClassificationTask(
      corpus, validation: nil, classWeights: ClassWeights(["topic1": 3]), seed: 0, heldOutCount: 0)
    let features = try trainer().usualRecipe(sample: task.texts, share: 1).recipe
    let rules = WordReader.Rules(features.terms.settings)
    let vocabulary = try CountedTerms(of: task.texts, rules: rules).vocabulary
    func block(_ rows: [Int]) -> CountBlock {
      CountBlock(
        texts: rows.map { task.texts[$0] }, targets: rows.map { task.targets[$0] },
        isWithheld: { _ in false },
        vocabulary: vocabulary, rules: rules)
    }
    var store = try BlockStore(vocabulary: vocabulary)
    for part in 0..<4 { try store.append(block(Array(stride(from: part, to: 120, by: 4)))) }
    let scaling = store.tally.scaling(for: features, textCount: store.rowCount)
    func problem(_ block: CountBlock) -> LinearProblem {
      LinearProblem(
        matrix: block.features(scaling, featureCount: vocabulary.count), targets: block.targets,
        labelWeights: task.labelWeights, isMultiLabel: false)
    }
    // Both run to the optimum, since two early stops differ by more than the bound.
    let solver = SupportVectorSolver(cost: 1, contrast: Float(contrast), tolerance: 1e-9)
    let learner = SupportVectorLearner(
      solver, columns: 0..<3, featureCount: vocabulary.count, rowCount: store.rowCount,
      file: try ScratchFile())
    var fitted: WeightStrip?
    for pass in 1...201 where fitted == nil {
      try store.forEachBlock(pass: pass, monitor: ProgressMonitor(), stage: "") { block, firstRow in
        try learner.learn(from: problem(block), rows: block.trialRows, firstRow: firstRow)
      }
      fitted = learner.endPass()
    }
    let strip = try #require(fitted)
    let whole = try solver.fit(problem(block(task.trainingRows)), columns: 0..<3, monitor: ProgressMonitor())
    let gap = (0..<strip.weights.count).map { abs(strip.weights[$0] - whole.weights[$0]) }.max() ?? 1
    #expect(gap < 0.01)
  }

  @Test func theThreadCountChangesNothing() throws {
    let corpus = topicalCorpus(count: 300, labelCount: 18, seed: 1)
    let files = try [1, 3].map { count in
      try withThreadLimit(count) { try outcome(trainer(), on: corpus).model.file.data }
    }
    #expect(files[0] == files[1])
  }

  @Test func aModelShrinksToItsSize() throws {
    var trainer = trainer()
    trainer.maximumSize = 15_000
    let outcome = try outcome(trainer, on: topicalCorpus(count: 400, labelCount: 3, seed: 1))
    #expect(outcome.model.file.byteCount <= 15_000)
    #expect(outcome.notes.contains { $0.hasPrefix("To go from") })
    #expect(outcome.model.evaluation(on: topicalCorpus(count: 200, labelCount: 3, seed: 2)).accuracy > 0.8)
  }

  @Test func nearCopiesOfHeldOutTextsAreWithheldInEveryWindow() throws {
    let texts = madeUpTexts(count: 100, length: 30, seed: 3)
    let copies = ["", " thanks", " kind regards"].flatMap { ending in
      texts.enumerated().map { LabeledText(text: $1 + ending, label: "\($0 % 2)") }
    }
    var division = SpoolDivision(
      try spooled(Corpus(copies)), windowSize: 80, seed: 0, monitor: ProgressMonitor())
    let originals = Set(try division.holdOut(atMost: 15).rows.map { $0 % 100 })
    #expect(originals.count > 5)
    #expect(
      division.roles.indices.filter { division.roles[$0] == .withheld }
        == copies.indices.filter { originals.contains($0 % 100) })
  }

  @Test func aTestSplitOfSeveralWindowsKeepsGroupsWhole() throws {
    let corpus = topicalCorpus(count: 300, labelCount: 2, seed: 1).updatingExamples {
      $1.group = "\($0 % 60)"
    }
    var division = SpoolDivision(try spooled(corpus), windowSize: 120, seed: 0, monitor: ProgressMonitor())
    try division.setAside(testFraction: 0.2)
    #expect((40...80).contains(division.roles.count { $0 == .test }))
    #expect(division.roles.indices.allSatisfy { division.roles[$0] == division.roles[$0 % 60] })
  }

  @Test func scratchFilesHaveNoName() throws {
    let folder = try TemporaryFolder()
    try ScratchFile.$folder.withValue(folder["."].path) {
      let file = try ScratchFile()
      let place = try file.append([1, 2, 3] as [UInt8])
      #expect(try FileManager.default.contentsOfDirectory(atPath: ScratchFile.folder) == [])
      #expect(try Array(StoredArray<UInt8>(file.read(place))) == [1, 2, 3])
    }
  }
}
