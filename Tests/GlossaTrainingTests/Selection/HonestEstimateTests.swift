import Glossa
import GlossaCorpora
import GlossaEvaluation
import GlossaTestSupport
import Testing

@testable import GlossaTraining

struct HonestEstimateTests {
  /// Texts whose labels are coin tosses, but that a share of them name their label.
  private func coins(_ count: Int, cued: Double = 0, rareShare: Double = 0.5, seed: UInt64 = 1)
    -> [LabeledText]
  {
    var generator = SeededGenerator(seed: seed, stream: 1)
    return madeUpTexts(count: count, length: 8, seed: seed).map { text in
      let label = generator.uniform() < rareShare ? "rare" : "usual"
      return LabeledText(text: generator.uniform() < cued ? "\(text) \(label)" : text, label: label)
    }
  }

  private var wordTrainer: ClassifierTrainer {
    var trainer = ClassifierTrainer()
    trainer.features.characterNGrams = 0...0
    return trainer
  }

  @Test func nearCopiesOfCoinTossesScoreAsCoinTossesDo() throws {
    let twins = coins(120).flatMap { example in
      ["", "!", " #4711"].map { LabeledText(text: example.text + $0, label: example.label) }
    }
    let estimate = try #require(wordTrainer.outcome(on: Corpus(twins)).validation).scorecard.headline.estimate
    let interval = try #require(estimate.interval)
    #expect(interval.contains(0.5) && interval.upperBound - interval.lowerBound > 0.16)
  }

  @Test func aCustomersTextsStayTogether() throws {
    let customers = coins(40).enumerated().flatMap { number, customer in
      madeUpTexts(count: 5, length: 3, seed: UInt64(number + 100)).map { text in
        var example = LabeledText(
          text: text + " " + customer.text.suffix(12).filter(\.isLetter), label: customer.label)
        example.group = "customer \(number)"
        return example
      }
    }
    let strangers = customers.map { LabeledText(text: $0.text, label: $0.label) }
    #expect(try #require(wordTrainer.outcome(on: Corpus(strangers)).validation).accuracy > 0.85)
    #expect(try #require(wordTrainer.outcome(on: Corpus(customers)).validation).accuracy < 0.7)
  }

  @Test(arguments: [
    (shared: 40, own: 0, trained: 160, measured: 40), (shared: 3, own: 50, trained: 200, measured: 50),
    (shared: 200, own: 0, trained: 200, measured: 200),
  ])
  func sharedTextsDoNotSwayTheEstimate(counts: (shared: Int, own: Int, trained: Int, measured: Int)) throws {
    let training = coins(200)
    let copies = training.prefix(counts.shared).map { LabeledText(text: $0.text + ".", label: $0.label) }
    let outcome = try wordTrainer.outcome(
      on: Corpus(training), validation: Corpus(copies + coins(counts.own, seed: 2)))
    #expect(outcome.dataWarnings.map(\.kind) == ["overlap"] && outcome.dataWarnings[0].count == counts.shared)
    #expect(outcome.model.file.training.exampleCount == counts.trained)
    #expect(outcome.validation?.exampleCount == counts.measured && outcome.validation?.accuracy ?? 1 < 0.7)
  }

  @Test func aTaggerIsWarnedOfOverlapToo() throws {
    let sentences = ToySentences.manyTrips
    let outcome = try TaggerTrainer().outcome(
      on: Corpus(sentences), validation: Corpus(Array(sentences.prefix(3))))
    #expect(outcome.dataWarnings.map(\.kind) == ["overlap"] && outcome.model.file.training.exampleCount == 21)
  }

  @Test(arguments: [1, 2], [TermWeighting.tfidf, .presence])
  func aFoldsFeaturesAreThoseOfItsTrainingTextsAlone(minimumCount: Int, weighting: TermWeighting) throws {
    let corpus = Corpus(coins(40))
    var options = FeatureOptions()
    options.minimumCount = minimumCount
    options.weighting = weighting
    func values(_ task: ClassificationTask) throws -> (rows: [[Float]], termCount: Int) {
      let store = try FeatureStore(task, options: options, monitor: ProgressMonitor())
      let matrix = try store.heldOutFeatures(for: store.usualRecipe)[0]
      let rows = (task.splits[0].training + task.splits[0].heldOut).map { matrix.rows[$0] }
      return withExtendedLifetime(matrix) {
        (rows.map { row in (0..<row.count).map { row.values[$0] } }, matrix.knownColumnCount)
      }
    }
    let task = try ClassificationTask(corpus, validation: nil, classWeights: nil, seed: 0, heldOutCount: .max)
    let apart = try ClassificationTask(
      corpus.subset(task.splits[0].training), validation: corpus.subset(task.splits[0].heldOut),
      classWeights: nil,
      seed: 0, heldOutCount: .max)
    let (found, expected) = (try values(task), try values(apart))
    #expect(found.rows == expected.rows && abs(found.termCount - expected.termCount) <= 3)
  }

  @Test func theBestOfManyGuessesIsEstimatedAsAGuess() throws {
    let corpus = Corpus(coins(100))
    let task = try ClassificationTask(corpus, validation: nil, classWeights: nil, seed: 0, heldOutCount: .max)
    var generator = SeededGenerator(seed: 3)
    let results = try (0..<8).map { _ in
      let search = Search(plan: task.plan, tuning: Tuning(trials: 20), shortlist: [0], others: Array(1..<20))
      let choice = try search.run { _, _ in
        let scores = MutableBuffer((0..<200).map { _ in Float(generator.normal()) })
        return [
          ClassifierTrial(
            validation: ValidationResult(scores: scores, scale: .margins, task: task), detail: ())
        ]
      }
      return SIMD2(choice.trial.validation.evaluation()?.accuracy ?? 0, choice.estimate?.accuracy ?? 1)
    }
    let means = results.reduce(.zero, +) / 8
    #expect(means.x > 0.57 && abs(means.y - 0.5) < 0.04)
  }

  @Test func tuningForOneLabelTellsWhatItCostTheOthers() throws {
    var trainer = wordTrainer
    trainer.tuning = Tuning(metric: try Metric(named: "recall:rare"), trials: 6)
    let note = try #require(trainer.outcome(on: Corpus(coins(150, cued: 0.3, rareShare: 0.3))).notes.first)
    #expect(
      note.contains("recall:rare went from") && note.contains("That cost")
        && note.contains("Overall, accuracy"))
  }

  @Test(arguments: [ClassifierAlgorithm.auto, .naiveBayes, .maximumEntropy, .multilayerPerceptron])
  func balancedWeightsEvenOutTheRecalls(algorithm: ClassifierAlgorithm) throws {
    func leaning(_ count: Int, seed: UInt64) -> Corpus<LabeledText> {
      var generator = SeededGenerator(seed: seed, stream: 2)
      return Corpus(
        coins(count, rareShare: 0.2, seed: seed).map { example in
          let cues = (0..<8).map { _ in
            let isLow = generator.uniform() < (example.label == "rare" ? 0.65 : 0.35)
            return (isLow ? "low" : "high") + String(UnicodeScalar(UInt8(97 + generator.integer(below: 12))))
          }
          return LabeledText(text: example.text + " " + cues.joined(separator: " "), label: example.label)
        })
    }
    var trainer = wordTrainer
    trainer.algorithm = algorithm
    trainer.classWeights = .balanced
    // Sixty rare examples place the boundary only to within some ten points of recall, so three draws are pooled.
    let draws = try [4, 6, 8].map { seed in
      try trainer.train(on: leaning(300, seed: seed)).evaluation(on: leaning(800, seed: seed + 1))
    }
    let recalls = ClassifierEvaluation(merging: draws).scorecard.confusion.scores.map(\.recall)
    #expect(abs(recalls[0] - recalls[1]) < 0.15 && recalls[0] > 0.55, "\(recalls)")
  }
}
